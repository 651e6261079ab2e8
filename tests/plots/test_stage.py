import numpy as np

from helpers import plots
from helpers.plots import output, stage


def make():
    fig, axes = plots.figure(2, size=(4, 2))
    plots.points(axes[0], [[0, 0], [4, 4]])
    axes[1].set_title("room")
    plots.caption(fig, "", lines=1)
    return plots.Stage(fig), axes


def calm(axes):
    axes[0].plot([1, 2], [2, 3])
    axes[1].plot([1, 2], [5, 7])


def wild(axes):
    plots.query(axes[0], [500, 500])
    plots.points(axes[1], [[-70, 0], [900, 3]], ["a", "b"], names=("p", "q"), title="other")
    axes[1].set_xticks([1, 2], ["one", "two"])
    axes[1].set_ylim(9, -9)
    axes[0].set_axis_off()
    plots.caption(axes[0].figure, "words", lines=1)
    plots.footnote(axes[0].figure, "more")


def frame(made, draw):
    made[0].clear()
    draw(made[1])
    return made[0].pixels().copy()


def test_a_frame_leaves_no_trace():
    used = make()
    frame(used, wild)
    assert np.array_equal(frame(used, calm), frame(make(), calm))


def test_a_frame_over_a_remembered_backdrop_is_what_matplotlib_draws():
    made = make()
    frame(made, calm)
    assert np.array_equal(frame(made, calm), output.pixels(made[0].figure))


def test_new_ticks_get_a_new_backdrop_and_only_a_few_are_kept():
    made = make()
    frames = [frame(made, lambda axes, n=n: axes[1].set_xticks([0], [n])) for n in "abcde"]
    assert len({picture.tobytes() for picture in frames}) == 5
    assert len(made[0]._backdrops) == stage.BACKDROPS
