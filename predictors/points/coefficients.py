"""Effects of things that FPL shows before a deadline but no archive keeps: team news and penalty takers."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

FILE = Path(__file__).with_name("coefficients.json")
Coefficients = dict[str, dict[str, float]]


def shipped() -> Coefficients:
    coefficients: Coefficients = json.loads(FILE.read_text(encoding="utf-8"))
    return coefficients


def effect(weights: Mapping[str, float], terms: Mapping[str, Any]) -> Any:
    return sum(weight * terms[name] for name, weight in weights.items())
