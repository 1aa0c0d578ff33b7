name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      # Without Git the checkout is only an archive, in which the linters would find no files.
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git sudo
      - uses: actions/checkout@v4
      # Some tests need a folder to be read-only, which no folder is for root.
      - run: |
          useradd --create-home tester
          echo 'tester ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/tester
          chown -R tester .
      - run: sudo -H -u tester .ci/run
