"""docs/languages.md, followed step by step for Kannada, in a folder outside the package."""

import json
import re
import shlex
import shutil
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/languages.md").read_text("utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE.partition("## Adding a language")[2], re.DOTALL)
FILES = "language.toml", "seed.tsv", "sounds.tsv", "suffixes.tsv"
# Give; it is; wanted; he paid. The last amount has 30 misspelled.
VERBS, AMOUNTS = ("ಕೊಡಿ", "ಆಗಿದೆ", "ಬೇಕು", "ಕಟ್ಟಿದರು"), ("ಐನೂರು", "ಇಪ್ಪತ್ತೈದು", "ಹತ್ತು", "ಮೂವ್ವತ್ತು")
SHORTER = {"augment": ["--count", "300"], "train": ["--set", "STEPS=4"]}


def test_a_seed_list_becomes_a_scored_model(cli, tmp_path):
    def run(line):
        program, *args = shlex.split(line)
        if program == "cp":
            return shutil.copy(*(tmp_path / name for name in args))
        done = cli(*args, *SHORTER.get(args[0], ()), cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def write(name, lines):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")

    (folder := tmp_path / "kn").mkdir()
    for name, (_, text) in zip(FILES, BLOCKS, strict=False):
        (folder / name).write_text(text, "utf-8")
    (_, console), (_, tagger), (_, chooser), (_, keys), (_, evaluate) = BLOCKS[len(FILES) :]
    spoken, written = re.fullmatch(r'\$ echo "(.*)" \| itn-jax normalize --lang kn\n(.*)\n', console).groups()
    assert cli("normalize", "--lang", "kn", stdin=spoken, cwd=tmp_path).stdout.strip() == written

    write(
        "transcripts.txt",
        (f"{verb} {amount} ರೂಪಾಯಿ {other}" for verb in VERBS for other in VERBS for amount in AMOUNTS),
    )
    write(
        "contrasts.txt", (line for verb in VERBS for line in (f"{verb} {{ಹತ್ತು|N 10}} ಜನ", f"{verb} ಮರ ಹತ್ತು"))
    )
    entity = {"start": 0, "end": 16, "spoken": "ಮೂವ್ವತ್ತು ರೂಪಾಯಿ", "class": "MONEY", "value": "30 INR"}
    write("labelled.jsonl", [json.dumps({"text": entity["spoken"], "entities": [entity]})])
    for line in (tagger + chooser).splitlines():
        run(line)
    assert "ಮೂವ್ವತ್ತು\t30" in (folder / "words.tsv").read_text("utf-8")
    assert not re.search("[\u0b80-\u0bff]", (tmp_path / "examples.jsonl").read_text("utf-8"))  # No Tamil.
    assert "ಕ" in json.loads((folder / "tagger/model.json").read_text("utf-8"))["config"]["encoder"]["bases"]

    (folder / FILES[0]).write_text(keys + BLOCKS[0][1], "utf-8")
    moved = folder.rename(tmp_path / "elsewhere")
    report = json.loads(run(evaluate.replace("--lang kn", f"--lang {moved.name} --json")))
    assert [model["all"]["f1"] for model in report["models"]] == [100, 100]


def test_text_in_another_script_is_refused(cli, tmp_path):
    (tmp_path / "calls.txt").write_text("पाँच सौ रुपये\n", "utf-8")  # 500 rupees, in Hindi.
    for command in "bootstrap", "augment":
        done = cli(command, "calls.txt", "-o", "out", cwd=tmp_path)
        assert done.returncode and "is not in the script of ta; name its own with --lang" in done.stderr
