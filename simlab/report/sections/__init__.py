"""Each module turns the findings on some topics into sections of a report."""
