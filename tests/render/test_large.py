import io

import numpy as np
import pandas as pd
from PIL import Image

import figrepro
from figrepro.render.marks.line import LineRenderer

NOISE = np.random.default_rng(0)


def test_a_dense_curve_keeps_every_spike_and_gap_and_its_numbers(recwarn):
    y = NOISE.normal(0, 0.01, 300_000)
    spikes = np.arange(1234, len(y), 7001)
    y[spikes] = np.where(spikes % 2, 1, -1) * (1 + spikes / 1e6)
    y[100_000:105_000] = np.nan
    plot = figrepro.plot(pd.DataFrame({"x": range(len(y)), "y": y}), kind="curves", x="x", y="y")
    drawn_x, drawn_y = plot.draw().axes[0].lines[0].get_data()
    assert len(drawn_x) < 4000
    assert set(spikes) <= set(drawn_x)
    np.testing.assert_array_equal(drawn_y, y[drawn_x.astype(int)])
    assert np.isnan(drawn_y).any()
    assert len(plot._figure.scene.panels[0].numbers[0]) == len(y)


def test_thinning_changes_under_a_thousandth_of_the_pixels(monkeypatch):
    table = pd.DataFrame({"x": range(100_000), "y": NOISE.normal(0, 1, 100_000).cumsum()})

    def pixels():
        png, _ = figrepro.plot(table, kind="curves", x="x", y="y")._repr_png_()
        return np.asarray(Image.open(io.BytesIO(png)).convert("L"), dtype=float)

    thinned = pixels()
    monkeypatch.setattr(LineRenderer, "thinned", lambda self, view: self.mark)
    assert np.abs(thinned - pixels()).sum() > 0
    assert (np.abs(thinned - pixels()) > 128).mean() < 1e-3


def test_only_a_dense_point_layer_is_rasterised_and_the_fit_uses_every_row(tmp_path):
    x = NOISE.normal(0, 1, 150_000)
    y = 2 * x + NOISE.normal(0, 1, len(x))
    for rows, has_image in ((100, False), (len(x), True)):
        plot = figrepro.plot(pd.DataFrame({"x": x[:rows], "y": y[:rows]}), kind="trend", x="x", y="y")
        plot.save(tmp_path / "points.pdf")
        pdf = (tmp_path / "points.pdf").read_bytes()
        assert (b"/Subtype /Image" in pdf, b"/FontFile2" in pdf, len(pdf) < 10**6) == (has_image, True, True)
    fit = plot._figure.scene.panels[0].numbers[1].columns
    np.testing.assert_allclose([fit["slope"][0], fit["n"][0]], [np.polyfit(x, y, 1)[0], len(x)], rtol=1e-10)
