"""Tab completion: `golfc completion`, which prints a shell's script, and what Tab offers."""

import os
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from golfc import workbench
from golfc.diagnostics import GolfError
from golfc.files import COURSE_SUFFIXES
from golfc.host.courses import read_course
from golfc.host.disk import DISK

# click's own scripts cannot offer files and other words together, so these stand in for them.
# All three read its answer for zsh, which is three lines an offer: its kind, its text, its help.
# Where golfc has nothing to offer, the shell offers any file.
_BASH = """\
_golfc() {
    local kind text help word
    local -a words
    COMPREPLY=()
    # bash makes three words of --tee=red.
    for word in "${COMP_WORDS[@]:0:COMP_CWORD}"; do
        [[ $word == = ]] || words+=("$word")
    done
    words+=("${COMP_WORDS[COMP_CWORD]#=}")
    while IFS= read -r kind && IFS= read -r text && IFS= read -r help; do
        case $kind in
            plain) COMPREPLY+=("$text") ;;
            path) COMPREPLY+=("${text%/}"); compopt -o filenames 2>/dev/null ;;
        esac
    done < <(COMP_WORDS="${words[*]}" COMP_CWORD=$((${#words[@]} - 1)) \\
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
    compset -P 1 '--*='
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
    set -l flag (string match -r -- '^--[^=]*=' "$typed")
    contains -- "$answer[1]" plain path; or complete -C "__golfc_any_file $typed"
    while contains -- "$answer[1]" plain path
        printf '%s\\t%s\\n' "$flag$answer[2]" (string replace -r '^_$' '' -- $answer[3])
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
    click.echo(script.encode(), nl=False)


def offer_courses(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[CompletionItem]:
    """Course files, the folders that may hold more, and the bundled examples."""
    return [
        *(CompletionItem(path, type="path") for path in _paths(typed)),
        *_shipped(typed, "example"),
    ]


def offer_shipped(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[CompletionItem]:
    return _shipped(typed)


def offer_tees(ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    """The tee sets of the course already typed, after any that a comma has ended."""
    # An option that lacks its value stops click short of giving the arguments their names.
    given = ctx.params.get("course") or ctx.params.get("before") or next(iter(ctx.args), "-")
    try:
        tees = workbench.tee_sets(read_course(given), DISK) if given != "-" else ()
    except GolfError:
        return []
    done = typed[: typed.rfind(",") + 1]
    return [done + tee for tee in tees if (done + tee).startswith(typed)]


def _shipped(typed: str, kind: str | None = None) -> list[CompletionItem]:
    fitting = (
        e for e in workbench.catalogue() if e.name.startswith(typed) and kind in (e.kind, None)
    )
    return [CompletionItem(entry.name, help=entry.description) for entry in fitting]


def _paths(typed: str) -> list[str]:
    folder, slash, start = typed.rpartition("/")
    try:
        inside = sorted(Path(folder + slash).expanduser().iterdir())
        return [
            folder + slash + path.name + "/" * path.is_dir()
            for path in inside
            if path.name.startswith(start)
            and (start or not path.name.startswith("."))
            and (path.suffix.lower() in COURSE_SUFFIXES or path.is_dir())
        ]
    except (OSError, RuntimeError, ValueError):
        return []
