"""What goes into the pipeline and what comes out of it: words, tokens, results and markup."""
