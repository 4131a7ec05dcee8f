"""From findings to sentences, tables, charts and files. No statistics are done here."""
