"""From a layer and a wrapper to a table: propose, align, assign, judge, cut."""
