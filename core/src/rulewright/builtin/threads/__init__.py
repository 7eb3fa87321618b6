"""The thread formats that come with Rulewright. Each is a plugin, as a third party's would be."""
