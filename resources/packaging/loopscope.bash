# shellcheck shell=bash
# Completion for bash. It reads --help, so it cannot fall behind.

_loopscope() {
  local program=$1 word=$2 previous=$3 choices
  if ((COMP_CWORD == 1)); then
    choices="--help --version $("$program" --help | sed -nE 's/^  ([a-z]+)  .*/\1/p')"
  elif [[ $previous == --backend ]]; then
    choices="auto $("$program" backends --json | sed -nE 's/.*"id": "(.*)".*/\1/p')"
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -nE 's/^  (-h, )?(--?[a-z-]+).*/\2/p')
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
  # The first word may be a file too. Later ones are, by default.
  ((COMP_CWORD > 1)) || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
}

complete -o default -o filenames -F _loopscope loopscope
