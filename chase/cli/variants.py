"""chase variants: the shipped variants, games and conditions, from their header comments."""

from chase.cli.arguments import Parser
from chase.cli.console import DONE, console
from chase.rules import catalogue
from chase.text import read_text


def run(arguments: list[str]) -> int:
    parser = Parser("variants", "chase variants [--json]", "chase variants")
    parser.add_json()
    given = parser.parse_args(arguments)

    flags = {"variants": "--variant", "games": "--rules", "graphs": "--where"}
    for folder, flag in flags.items():
        kind = catalogue.KINDS[folder]
        if not given.json:
            console.result(f"{kind.title()}s, for {flag} NAME, in {catalogue.ENCODINGS / folder}:")
        for name, path in catalogue.shipped(folder).items():
            header = catalogue.header(read_text(path))
            if given.json:
                fields = {
                    key: value for key, value in header._asdict().items() if key not in ("claims", "endings")
                }
                console.json({"name": name, "kind": kind, **fields, "file": str(path)})
                continue
            notes = [f"-c {constant}={value}" for constant, value in header.constants.items()]
            notes += [f"not with {other}" for other in header.contradicts]
            console.result(
                f"  {name:<17}{header.description}" + (f"\n{'':<19}[{', '.join(notes)}]" if notes else "")
            )
    return DONE
