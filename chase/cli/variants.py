"""chase variants: list the shipped variants, games and conditions, as their header comments describe them."""

from chase.cli.arguments import Parser
from chase.cli.console import DONE, console
from chase.rules import catalogue
from chase.text import read_text

_FLAGS_BY_FOLDER = {"variants": "--variant", "games": "--rules", "graphs": "--where"}
_NAME_WIDTH = 17


def run(arguments: list[str]) -> int:
    """Run chase variants, and return its exit status."""
    parser = Parser("variants", "chase variants [--json]", "chase variants")
    parser.add_json()
    args = parser.parse_args(arguments)
    for folder in _FLAGS_BY_FOLDER:
        if args.json:
            _print_as_json(folder)
        else:
            _print_as_text(folder)
    return DONE


def _print_as_json(folder: str) -> None:
    """Print one JSON object for each rule file in this folder of encodings/."""
    for name, path in catalogue.shipped_files(folder).items():
        header = catalogue.parse_header(read_text(path))
        console.json(
            {
                "name": name,
                "kind": catalogue.KINDS[folder],
                "description": header.description,
                "constants": header.constants,
                "contradicts": header.contradicts,
                "problem": header.problem,
                "file": str(path),
            }
        )


def _print_as_text(folder: str) -> None:
    """Print the name, description and constants of each rule file in this folder of encodings/."""
    kind = catalogue.KINDS[folder]
    console.result(
        f"{kind.title()}s, for {_FLAGS_BY_FOLDER[folder]} NAME, in {catalogue.ENCODINGS / folder}:"
    )
    for name, path in catalogue.shipped_files(folder).items():
        header = catalogue.parse_header(read_text(path))
        console.result(f"  {name:<{_NAME_WIDTH}}{header.description}")
        notes = [f"-c {constant}={value}" for constant, value in header.constants.items()]
        notes += [f"not with {other}" for other in header.contradicts]
        if notes:
            console.result(f"  {'':<{_NAME_WIDTH}}[{', '.join(notes)}]")
