"""The web table: `rulewright serve`."""
