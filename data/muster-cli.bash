# shellcheck shell=bash
# Bash completion for muster-cli.

_muster_cli() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  local selectors='--skill --type --node --agent --xpath --kind'
  local things='--unit --upgrade --faction --resource'

  case $COMP_CWORD:${COMP_WORDS[COMP_CWORD - 1]}:${COMP_WORDS[1]}:$word in
    1:*) choices='check get set rename new delete uses timing duel simulate retime import --help --version' ;;
    *:--engine:*) choices='megaglest gae gae-0.3.2' ;;
    *:--type:*) choices='stop move attack build harvest repair be_built produce upgrade morph load unload die' ;;
    *:--kind:*) choices='unit upgrade faction resource tech particles' ;;
    *:--by:*) choices='speed wait' ;;
    2:new:*) choices='tree faction unit upgrade' ;;
    *:check:-*) choices='--no-assets --strict --fix --dry-run --engine --json' ;;
    *:new:-*) choices='--from --produced --dry-run --engine --json' ;;
    *:delete:-*) choices="$things --force --dry-run --engine --json" ;;
    *:uses:-*) choices="$things --attack-type --armor-type --file --engine --json" ;;
    *:get:-*) choices="$selectors --engine --json" ;;
    *:set:-*) choices="$selectors --dry-run --no-assets --engine --json" ;;
    *:rename:-*) choices="--skill --node --agent $things --attack-type --armor-type --dry-run --engine --json" ;;
    *:timing:-*) choices='--upgrade --level --boost --engine --json' ;;
    *:duel:-*) choices="--at $(echo --{a,b}-{skill,upgrade,level,boost}) --engine --json" ;;
    *:simulate:-*) choices='--until --loop --cue --clearance --json' ;;
    *:retime:-*) choices='--agent --node --at --by --dry-run --json' ;;
    *:import:-*) choices='--path --dry-run --json' ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _muster_cli muster-cli
