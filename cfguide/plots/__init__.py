"""Results in, matplotlib out: no arithmetic on ratings, no widgets and no global style.

Each function draws on the Figure or Axes that it is given. Import them by module, as in
`from cfguide.plots.ranking import ranking`.
"""
