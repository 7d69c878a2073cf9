# Bash completion for lathe. Commands, options and targets come from the command itself.

# Prints each target that `lathe list` shows.
_lathe_targets() {
  "$1" list 2>/dev/null | sed -n 's/^  \([a-z][^ ]*\).*/\1/p'
}

# Adds the folders that start with $1, and the files too that end with $2.
_lathe_files() {
  local file
  compopt -o filenames 2>/dev/null
  while IFS= read -r file; do
    [[ ! -d ${file/#\~/$HOME} && $file != *"$2" ]] || COMPREPLY+=("$file")
  done < <(compgen -f -- "$1")
}

# Adds those of the words in $2 that start with $1.
_lathe_words() {
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$2" -- "$1")
}

_lathe() {
  local lathe=${1/#\~/$HOME} word=$2 previous=$3 help
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    help=$("$lathe" --help 2>/dev/null)
    _lathe_words "$word" "--help --version $(sed -n 's/^  \([a-z]\+\) .*/\1/p' <<<"$help")"
    return
  fi
  help=$("$lathe" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
  # Bash splits --target=NAME at the equals sign.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  case $previous:$word in
  -t:* | --target:*)
    _lathe_words "$word" "$(_lathe_targets "$lathe")"
    _lathe_files "$word" .rules
    ;;
  -I:*) _lathe_files "$word" / ;;
  -o:* | --output:*) _lathe_files "$word" "" ;;
  *:-*)
    help=$(sed -n 's/^ \{2,6\}\(-[-[:alnum:]]\+\)\(, \(--[-[:alnum:]]\+\)\)\?.*/\1 \3/p' <<<"$help")
    _lathe_words "$word" "--help $help"
    ;;
  *) _lathe_files "$word" "" ;;
  esac
}

complete -F _lathe lathe
