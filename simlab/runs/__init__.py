"""From a plan to shards on joblib to Parquet, and back from a folder to a run."""
