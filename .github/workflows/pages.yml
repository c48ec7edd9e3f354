# Publishes the site. In the repository's settings, set Pages to deploy from GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - name: Install Rust
        run: |
          rustup toolchain install 1.100.1 --profile minimal --target wasm32-unknown-unknown
          rustup default 1.100.1
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/vivarium
            ~/.cargo/registry
            target
          key: pages-${{ hashFiles('Cargo.lock') }}
          restore-keys: pages-
      - run: npm run build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: www/dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
