"""Making the other editions from the English one. docs/translating.md is the manual."""
