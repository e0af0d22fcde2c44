import pytest
from extract.reading import draw_pdf, read_one


@pytest.fixture
def extracted(tmp_path):
    def run(draw, **options):
        draw_pdf(tmp_path / "chart.pdf", draw, **options)
        return read_one(tmp_path / "chart.pdf")

    return run
