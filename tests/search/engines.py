"""Runs a batch of trials in one process, and starts another after a trial that ends the process."""

import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent.resolve()
ROOT = HERE.parent.parent
STEP_SIZES = ["line", "expression", "instruction"]
COMMANDS = {
    "cpython": [sys.executable, "-B", "-X", "utf8", "main.py", "limited"],
    "native": [ROOT / "target/quick/vivarium", "main.py"],
    "wasm": ["node", HERE / "wasm.js"],
    **{size: ["node", HERE / "wasm.js", size] for size in STEP_SIZES},
}
CPU_SECONDS = 120
DIED = "the process ended: "

# `subject.py` defines `attempt`. CPython gives up on a trial after a second, and it is left out.
MAIN = """
import json, sys, warnings
from subject import attempt
warnings.simplefilter("ignore")
for trial in json.load(open("trials.json")):
    print("\\n<trial>", flush=True)
    if sys.argv[1:]:
        import resource, signal
        resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))
        signal.setitimer(signal.ITIMER_VIRTUAL, 1)
    attempt(trial)
"""


def limit_time():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run_once(engine, files):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as stdout:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        ending = subprocess.run(
            COMMANDS[engine],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            preexec_fn=limit_time,
        )
        stdout.seek(0)
        text = re.sub(r" at 0x[0-9a-f]+", "", stdout.read().decode(errors="replace"))
    outputs = text.split("\n<trial>\n")[1:]
    complaint = ending.stderr.decode(errors="replace")[:600]
    if not outputs:
        sys.exit(f"{engine} did not start:\n{complaint}")
    if ending.returncode != 0:
        outputs[-1] = f"{DIED}status {ending.returncode}\n{outputs[-1][-150:]}\n{complaint}"
    return outputs


def run(engine, trials, files):
    """What each trial prints."""
    outputs = []
    while len(outputs) < len(trials):
        rest = json.dumps(trials[len(outputs) :])
        outputs += run_once(engine, {**files, "main.py": MAIN, "trials.json": rest})
    return outputs
