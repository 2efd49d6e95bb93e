"""`upcard completion`."""

from typing import Literal

from upcard.cli.main import build_app


def completion(shell: Literal["bash", "zsh", "fish"], /) -> None:
    """Print the script that completes commands and options in a shell.

    For bash: upcard completion bash > ~/.local/share/bash-completion/completions/upcard
    """
    print(build_app().generate_completion(shell=shell))
