name: figures
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # Pin the versions that drew the baselines, so that pixels are compared too.
      - run: pip install -c requirements.lock .
      - run: figrepro check --report figures-report.html
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: figures-report
          path: figures-report.html
