# Publishes the handouts, when started by hand. First set Settings > Pages > Source to GitHub Actions.
name: Publish the handouts

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make runtime handouts
      # This leaves out hidden files, which here are the build's cache and ledger.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: handouts

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
