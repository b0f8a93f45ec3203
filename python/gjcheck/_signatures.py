"""Spells a function's keywords out, for `help` and for completion in a notebook."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, get_args

Function = TypeVar("Function", bound=Callable[..., Any])


def command(function: Function) -> Function:
    """Lists each key of `**options: Unpack[...]` in the signature. A type checker reads them from there."""
    signature = inspect.signature(function)
    *named, options = signature.parameters.values()
    (keys,) = get_args(options.annotation)
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in keys.__annotations__
    ]
    plain = [parameter.replace(annotation=parameter.empty) for parameter in named]
    function.__dict__["__signature__"] = signature.replace(parameters=plain + keywords)
    words = function.__name__.replace("_", " ")
    note = f"The keywords are the flags that `gjcheck {words} --help` describes. None is a flag's default."
    function.__doc__ = f"{inspect.getdoc(function)}\n\n{note}"
    return function
