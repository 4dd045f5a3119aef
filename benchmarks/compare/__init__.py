"""`opcheck.compare` against `assert_close`, on references from Hugging Face's models."""
