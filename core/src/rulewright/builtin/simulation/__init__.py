"""`rulewright simulate`: many games among bots, and what they say about balance."""
