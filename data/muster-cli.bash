# shellcheck shell=bash
# Bash completion for muster-cli.

_muster_cli() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  local selectors='--skill --type --node --agent --xpath --kind'
  local items='--unit --upgrade --faction --resource'

  case $COMP_CWORD:${COMP_WORDS[COMP_CWORD - 1]}:${COMP_WORDS[1]}:$word in
    1:*) choices='check get set rename new delete uses pack timing play duel battle tech convert simulate retime route import export --help --version' ;;
    *:--engine:*) choices='megaglest gae gae-0.3.2' ;;
    *:--type:*) choices='stop move attack build harvest repair be_built produce upgrade morph load unload die cast-spell build-self fog_of_war' ;;
    *:--kind:*) choices='unit upgrade faction resource tech particles' ;;
    *:--role:*) choices='worker building soldier archer' ;;
    *:--up:*) choices='y z' ;;
    *:--units:*) choices='m km cm mm ft usft in yd deg' ;;
    *:--by:*) choices='speed wait' ;;
    *:check:-*) choices='--no-assets --strict --fix --force --dry-run' ;;
    *:new:-*) choices='--from --produced --role --made-by --force --dry-run' ;;
    2:new:*) choices='tree faction resource unit upgrade' ;;
    *:delete:-*) choices="$items --force --dry-run" ;;
    *:uses:-*) choices="$items --attack-type --armor-type --file" ;;
    *:get:-*) choices="$selectors" ;;
    *:set:-*) choices="$selectors --force --dry-run --no-assets" ;;
    *:rename:-*) choices="--skill --node --agent $items --attack-type --armor-type --force --dry-run --no-assets" ;;
    *:pack:-*) choices='--dry-run' ;;
    *:timing:-*) choices='--upgrade --level --boost' ;;
    *:play:-*) choices='--command --at --target --target-at --target-hp --store --store-at --upgrade --level --boost' ;;
    *:duel:-*) choices="--at $(echo --{a,b}-{skill,upgrade,level,boost})" ;;
    *:battle:-*) choices="--budget --gap $(echo --{a,b}-{count,width,skill,upgrade,level,boost})" ;;
    *:tech:-*) choices='--goal' ;;
    *:convert:-*) choices='--list --clip --frames --once --height --turn --in-place --hide --team --icon --dry-run' ;;
    *:simulate:-*) choices='--until --loop --cue --clearance' ;;
    *:retime:-*) choices='--agent --node --at --by --dry-run' ;;
    *:route:-*) choices='--node --radius --dry-run' ;;
    *:import:-*) choices='--path --up --units --columns --dry-run' ;;
    *:export:-*) choices='--until --dry-run' ;;
  esac
  [[ $COMP_CWORD -gt 1 && $word == -* ]] && choices+=' --engine --json --help'
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _muster_cli muster-cli
