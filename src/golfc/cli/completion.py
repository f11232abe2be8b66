"""`golfc completion`: the script that makes Tab work in a shell."""

import os
from pathlib import Path

import click

# click's own scripts cannot offer files and other words together, so these stand in for them.
# All three read its answer for zsh, which is three lines an offer: its kind, its text, its help.
# Where golfc has nothing to offer, the shell offers any file.
_BASH = """\
_golfc() {
    local kind text help
    COMPREPLY=()
    while IFS= read -r kind && IFS= read -r text && IFS= read -r help; do
        case $kind in
            plain) COMPREPLY+=("$text") ;;
            path) COMPREPLY+=("${text%/}"); compopt -o filenames 2>/dev/null ;;
        esac
    done < <(COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD \\
        _GOLFC_COMPLETE=zsh_complete "${1/#\\~/$HOME}" 2>/dev/null)
}
complete -o default -F _golfc golfc
"""
_ZSH = """\
#compdef golfc
_golfc() {
    local kind text help
    local -a answer described
    local -i paths
    answer=("${(@f)$(COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT - 1)) \\
        _GOLFC_COMPLETE=zsh_complete golfc 2>/dev/null)}")
    for kind text help in $answer; do
        case $kind in
            plain) [[ $help == _ ]] && described+=("$text") || described+=("$text:$help") ;;
            path) paths=1 ;;
        esac
    done
    (( paths )) && _files -g '*.(golf|json|yaml|yml)(-.)'
    (( $#described )) && _describe golfc described
    (( paths || $#described )) || _files
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _golfc "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
    compdef _golfc golfc
fi
"""
_FISH = """\
function __golfc_complete
    set -l before (commandline -opc | string escape)
    set -l typed (commandline -ct)
    set -l answer (env COMP_WORDS="$before $typed" COMP_CWORD=(count $before) \\
        _GOLFC_COMPLETE=zsh_complete golfc 2>/dev/null)
    contains -- "$answer[1]" plain path; or __fish_complete_path "$typed"
    while contains -- "$answer[1]" plain path
        printf '%s\\t%s\\n' $answer[2] (string replace -r '^_$' '' -- $answer[3])
        set -e answer[1..3]
    end
end
complete -c golfc -f -a '(__golfc_complete)'
"""
_SCRIPTS = {"bash": _BASH, "zsh": _ZSH, "fish": _FISH}


@click.command("completion", short_help="Print the script that makes Tab complete golfc's words.")
@click.argument("shell", required=False, type=click.Choice(list(_SCRIPTS), case_sensitive=False))
def command(shell: str | None) -> None:
    """Print the script that makes Tab complete commands, options, courses and tee sets.

    Add the line for your shell to its start-up file:

    \b
      ~/.bashrc                    eval "$(golfc completion bash)"
      ~/.zshrc                     eval "$(golfc completion zsh)"
      ~/.config/fish/config.fish   golfc completion fish | source
    """
    script = _SCRIPTS.get(shell or Path(os.environ.get("SHELL", "")).name)
    if script is None:
        raise click.UsageError("Say which shell it is for: bash, zsh or fish.")
    click.echo(script, nl=False)
