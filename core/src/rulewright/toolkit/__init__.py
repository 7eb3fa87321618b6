"""Parts that a ruleset may use. Each module or package here is public, and stands by itself."""
