"""The slash commands at a prompt, with completion."""

import sys
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.app import App
from bot.command import all_commands
from bot.context import Context
from bot.layout import clean
from bot.parsing import answer_line, split_command, split_options
from bot.terminal.render import show, terminal_context
from game.errors import Problem

_GOODBYES = {"quit", "exit", "q"}


async def chat(app: App) -> None:
    print("Type a command, such as /captain or /help. Tab completes; Ctrl-D leaves.")
    async for line in _lines(app):
        if line.strip("/ \r\n").lower() in _GOODBYES:
            return
        if line.strip():
            try:
                show(await answer_line(terminal_context(app), line), app.clock(), app.settings.touchline_home)
            except Problem as problem:
                print(clean(str(problem)), end="\n\n")


async def _lines(app: App) -> AsyncIterator[str]:
    if not sys.stdin.isatty():
        for line in sys.stdin:
            yield line
        return
    session: PromptSession[str] = PromptSession("> ", completer=CommandCompleter(app))
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield await session.prompt_async()


class CommandCompleter(Completer):
    def __init__(self, app: App) -> None:
        self._app = app

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        """Commands' names."""
        typed = document.text_before_cursor
        for name, command in all_commands().items():
            if name.startswith(typed.lstrip("/").lower()):
                yield Completion(f"/{name}", -len(typed), display_meta=command.description)

    async def get_completions_async(
        self, document: Document, complete_event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        for completion in self.get_completions(document, complete_event):
            yield completion
        with suppress(Problem):
            for completion in await self._options(document.text_before_cursor):
                yield completion

    async def _options(self, typed: str) -> list[Completion]:
        """The value being typed, and the names of the options that are left."""
        command, rest = split_command(typed)
        texts, word = split_options(command, rest), typed.rsplit(" ", 1)[-1]
        completions = [
            Completion(f"{name}:", -len(word), display_meta=parameter.option.description)
            for name, parameter in command.parameters.items()
            if name.startswith(word.lower()) and (name not in texts or rest == word)
        ]
        name, text = next(reversed(texts.items()), ("", ""))
        if name in command.parameters and word:
            values = await command.parameters[name].suggest(Context(self._app), text.strip())
            completions += [Completion(value, -len(text.strip())) for value in values]
        return completions
