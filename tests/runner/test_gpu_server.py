"""One worker for each mock GPU serves all job processes, and each result is its own case's."""

from tests.runner.twice import HEAD, not_passing, processes_in, write_cases

CARDS = """
class Card(opcheck.Backend):
    def gpus(self):
        return int(os.environ["CARDS"])

    def device_name(self):
        return os.environ["CUDA_VISIBLE_DEVICES"][0]

def note(name, text):
    with open(name, "a") as file:
        print(text, file=file)

card = Card("card", setup=lambda: note("contexts", card.device_name()))
static = np.zeros(100_000)

@card.kernel("twice")
def twice(x, act):
    if act == "segfault":
        segfault()
    if act == "hangs":
        hang_in_c()
    if act == "ends_the_server" and first_time("ended"):
        os.killpg(0, signal.SIGKILL)
    if act == "reuses":
        return np.add(x, x, out=static[: x.size])
    return x + x

opcheck.Backend("host", setup=lambda: note("hosts", 1)).kernel("twice")(lambda x, act: x + x)
"""


def run(twice, monkeypatch, cards, jobs, *options):
    monkeypatch.setenv("CARDS", str(cards))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,6")
    twice.write("mine.py", HEAD + CARDS)
    outcome = twice.cli("run", "-b", "mine.py", "-j", jobs, *options)
    assert not processes_in(twice.folder)
    return outcome


def test_each_gpu_gets_one_context(twice, monkeypatch):
    write_cases(twice, *["nothing"] * 6, "reuses")
    twice.write("cases/large.yaml", "op: twice\ncases: [{name: c99_large, dims: {N: 100000}}]")
    outcome = run(twice, monkeypatch, 2, 3)
    assert sorted((twice.folder / "contexts").read_text().split()) == ["4", "6"]
    assert len((twice.folder / "hosts").read_text().split()) >= 3
    results = outcome.results(backend="card", check="output", status="pass")
    assert (len(results), {each["device"] for each in results}) == (8, {"4", "6"})
    failures = not_passing(outcome.report["results"])
    assert {act: each["check"] for act, each in failures.items()} == {"reuses": "repeat"}


def test_a_call_that_waits_its_turn_is_not_blamed(twice, monkeypatch):
    write_cases(twice, "hangs", *["nothing"] * 5, "segfault", *["nothing"] * 5)
    outcome = run(twice, monkeypatch, 1, 2, "--timeout", "1")
    failures = not_passing(outcome.report["results"])
    statuses = {act: each["status"] for act, each in failures.items()}
    assert statuses == {"hangs": "timeout", "segfault": "crash"}
    assert len(outcome.results(backend="card", check="repeat", status="pass")) == 10


def test_a_server_that_has_ended_is_replaced(twice, monkeypatch):
    write_cases(twice, "ends_the_server", *["nothing"] * 6)
    outcome = run(twice, monkeypatch, 1, 2)
    assert not_passing(outcome.report["results"])["ends_the_server"]["status"] == "crash"
    assert outcome.results(backend="card", case="c06_nothing", check="repeat", status="pass")
