"""From a spreadsheet to X and Y. pandas does the parsing."""
