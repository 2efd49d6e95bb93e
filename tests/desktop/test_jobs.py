from threading import Event, current_thread, main_thread

import pytest

from upcard.desktop.jobs import Jobs
from upcard.errors import UpcardError


@pytest.fixture
def jobs(qtbot):
    runner = Jobs()
    runner.finish = lambda: qtbot.waitUntil(lambda: runner.idle, timeout=60_000)
    return runner


def test_work_is_off_the_ui_thread_and_its_result_on_it(jobs):
    threads = []
    jobs.run("a", lambda _: current_thread(), lambda t: threads.extend([t, current_thread()]))
    jobs.finish()
    assert [thread is main_thread() for thread in threads] == [False, True]


def test_only_the_newest_job_on_a_channel_is_heard(jobs):
    release, heard = Event(), []

    def slow(job):
        release.wait()
        job.report("old progress")
        return "old"

    jobs.run("a", slow, heard.append, progress=heard.append)
    jobs.run("a", lambda _: heard.append("skipped"), heard.append)
    jobs.run("a", lambda _: "new", heard.append)
    release.set()
    jobs.finish()
    assert heard == ["new"]


def test_a_stopped_job_reports_and_a_cancelled_one_does_not(jobs):
    heard = []
    for channel in ("stopped", "cancelled"):
        jobs.run(channel, lambda job, name=channel: job.stop.wait() and name, heard.append)
    jobs.stop("stopped")
    jobs.cancel("cancelled")
    jobs.finish()
    assert heard == ["stopped"]


def test_a_failure_is_passed_on(jobs):
    def fail(_):
        raise UpcardError("no such thing")

    errors = []
    jobs.failed.connect(errors.append)
    jobs.run("a", fail, errors.append)
    jobs.finish()
    assert list(map(str, errors)) == ["no such thing"]
