version: 2
updates:
  # Dependabot takes constraints.txt for a requirements file, and moves its pins.
  - package-ecosystem: pip
    directory: /
    schedule:
      interval: monthly
    # A range in requirements.txt changes only if the new version is outside it.
    versioning-strategy: increase-if-necessary
    groups:
      lock:
        update-types: [minor, patch]
    ignore:
      # Dependabot does not see that simcord limits this one. `make lock` does.
      - dependency-name: av

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
