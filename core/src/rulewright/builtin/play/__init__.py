"""`rulewright play`: one game among bots, or against them at a prompt."""
