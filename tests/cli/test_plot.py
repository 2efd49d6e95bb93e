import pytest

RUN = ("simulate", "--rounds", "20k", "--seed", 1)


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_the_suffix_picks_the_format_and_the_results_stay_the_same(upcard, tmp_path, name, start):
    ran = upcard(*RUN, "--json", "--plot", tmp_path / name, "--picture", "upcards")
    assert (tmp_path / name).read_bytes().startswith(start)
    assert ran.json == upcard(*RUN, "--json").json


def test_with_a_count_there_are_six_pictures(upcard, tmp_path):
    counting = ("--count", "hi-lo", "--ramp", "0:1,2:8", "--bankroll", 50, "--path-rounds", 100)
    assert upcard(*RUN, *counting, "--ev", "--plot", tmp_path / "a.svg").status == 0
    drawn = (tmp_path / "a.svg").read_text()
    titles = ("EV by dealer", "EV of hard", "EV of pairs", "EV of soft", "by count", "are ruined")
    assert [title for title in titles if title not in drawn] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--plot a.jpg", ".png, .svg or .pdf"),
        ("--plot missing/a.png", "cannot write missing/a.png"),
        ("--plot folder.png", "it is a folder"),
        ("--plot a.png --picture hrad", "did you mean hard?"),
        ("--plot a.png --picture counts", "needs a count"),
        ("--plot a.png --path-rounds 0", "1 to 1,000,000 rounds"),
        ("--plot a.png --ev --half-pushes", "not both"),
        ("--picture hard", "add --plot"),
        ("--color-blind", "add --plot"),
    ],
)
def test_a_bad_request_is_refused_before_the_run(upcard, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("upcard.simulator.runner.simulate")
    (tmp_path / "folder.png").mkdir()
    ran = upcard("simulate", *arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["folder.png"]
