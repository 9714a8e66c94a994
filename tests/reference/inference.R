# R's side of inference.test.ts. Rscript inference.R FOLDER reads FOLDER/cases.R, a call of `check` for each case,
# and prints a line for each figure: the case, the figure's name and its value. It writes the example sets to FOLDER.
suppressMessages({ library(afex); library(emmeans); library(ordinal) })
folder <- commandArgs(trailingOnly = TRUE)[1]

say <- function(case, names, figures) {
  for (figure in names(figures)) cat(sprintf("%s\t%s %s\t%.12g\n", case, names, figure, figures[[figure]]), sep = "")
}

example <- function(case, package, set, participant, value) {
  data(list = set, package = package, envir = environment())
  rows <- get(set)
  rows$participant <- rows[[participant]]
  rows$value <- as.numeric(as.character(rows[[value]]))
  write.csv(rows, file.path(folder, paste0(case, ".csv")), row.names = FALSE)
}

check_means <- function(case, rows, within, between) {
  fit <- suppressWarnings(suppressMessages(
    aov_ez("participant", "value", rows, within = within, between = between, fun_aggregate = mean)
  ))
  plain <- anova(fit, correction = "none", es = "pes")
  corrected <- suppressWarnings(anova(fit, correction = "GG", es = "ges"))
  say(case, paste("anova", rownames(plain)), list(
    df1 = plain[["num Df"]], df2 = plain[["den Df"]], F = plain$F, p = plain[["Pr(>F)"]], partialEta2 = plain$pes,
    epsilon = corrected[["num Df"]] / plain[["num Df"]], pCorrected = corrected[["Pr(>F)"]], generalisedEta2 = corrected$ges
  ))

  grid <- suppressMessages(emmeans(fit, c(between, within), model = "multivariate"))
  means_of <- function(factors) suppressMessages(emmeans(grid, factors))
  for (effect in rownames(plain)) {
    factors <- strsplit(effect, ":")[[1]]
    means <- summary(means_of(factors))
    say(case, paste("mean", effect, do.call(paste, unname(as.list(means)[factors]))), list(
      mean = means$emmean, se = means$SE, df = means$df, low = means$lower.CL, high = means$upper.CL
    ))
  }

  # Every pair of each factor's levels, as one family.
  pairs_of <- do.call(rbind, lapply(c(between, within), function(factor) pairs(means_of(factor))))
  tests <- summary(pairs_of, infer = TRUE, adjust = "none")
  places <- seq_len(nrow(tests)) - 1
  say(case, paste("contrast", places), list(
    difference = tests$estimate, se = tests$SE, df = tests$df, low = tests$lower.CL, high = tests$upper.CL,
    t = tests$t.ratio, p = tests$p.value, pHolm = summary(pairs_of, adjust = "holm")$p.value
  ))
  ninety <- confint(pairs_of, level = 0.9, adjust = "none")
  say(case, paste("equivalence", places), list(
    low = ninety$lower.CL, high = ninety$upper.CL, p = test(pairs_of, delta = 0.8, adjust = "none")$p.value
  ))
  check_ranks(case, fit$data$long, within, between)
}

check_ranks <- function(case, cells, within, between) {
  of_pairs <- list()
  for (factor in c(between, within)) {
    scores <- tapply(cells$value, list(cells$participant, cells[[factor]]), mean)
    columns <- lapply(seq_len(ncol(scores)), function(level) round(na.omit(scores[, level]), 9))
    wilcoxon <- function(pair) suppressWarnings(
      if (factor %in% within) wilcox.test(round(scores[, pair[1]] - scores[, pair[2]], 9))
      else wilcox.test(columns[[pair[1]]], columns[[pair[2]]])
    )
    whole <- if (ncol(scores) == 2) wilcoxon(1:2) else if (factor %in% within) friedman.test(round(scores, 9)) else kruskal.test(columns)
    say(case, paste("ranks", factor), list(statistic = whole$statistic, p = whole$p.value))
    of_pairs <- c(of_pairs, combn(ncol(scores), 2, wilcoxon, simplify = FALSE))
  }
  ps <- sapply(of_pairs, `[[`, "p.value")
  say(case, paste("ranks", seq_along(ps) - 1), list(statistic = sapply(of_pairs, `[[`, "statistic"), p = ps, pHolm = p.adjust(ps, "holm")))
}

check_mixed <- function(case, rows, factors, interactions, choices) {
  terms <- paste(factors, collapse = if (interactions) "*" else "+")
  fit_with <- function(terms, errors = FALSE) {
    if (choices) {
      control <- lme4::glmerControl("bobyqa", calc.derivs = errors, tolPwrss = 1e-11)
      lme4::glmer(as.formula(paste("value ~", terms, "+ (1 | participant)")), rows, binomial, control, nAGQ = 10)
    } else {
      # clmm divides differences of its likelihood by 1e-8, so its standard errors need each participant's mode this exact.
      control <- clmm.control(gradTol = if (errors) 1e-11 else 1e-4)
      formula <- as.formula(paste("ordered(value) ~", terms, "+ (1 | participant)"))
      suppressWarnings(clmm(formula, rows, nAGQ = 10, Hess = errors, control = control))
    }
  }
  formula <- as.formula(paste("~", terms))
  # A row of pairs has the levels of the condition shown second too. Its columns are the first's less the second's.
  is_paired <- paste0("second.", factors[1]) %in% names(rows)
  coded <- function(coding) {
    of <- function(rows) model.matrix(formula, rows, contrasts.arg = sapply(factors, function(factor) coding, simplify = FALSE))
    if (!is_paired) return(of(rows))
    second <- lapply(setNames(nm = factors), function(name) factor(rows[[paste0("second.", name)]], levels(rows[[name]])))
    change <- of(rows) - of(as.data.frame(second))
    differs <- colSums(change != 0) > 0
    structure(change[, differs, drop = FALSE], assign = attr(of(rows), "assign")[differs])
  }
  if (is_paired) rows$change <- coded("contr.treatment")
  fit <- fit_with(if (is_paired) "change" else terms, errors = TRUE)
  say(case, "model", list(logLikelihood = logLik(fit), participantSd = attr(VarCorr(fit)$participant, "stddev")))
  table <- coef(summary(fit))
  is_cut <- grepl("|", rownames(table), fixed = TRUE)
  say(case, paste("cut", rownames(table)[is_cut])[any(is_cut)], list(estimate = table[is_cut, 1], se = table[is_cut, 2]))
  table <- table[!is_cut, , drop = FALSE]
  say(case, paste("coefficient", tolower(sub("^change", "", rownames(table)))), list(
    estimate = table[, 1], se = table[, 2], z = table[, 3], p = table[, 4], logLow = table[, 1] - qnorm(0.975) * table[, 2]
  ))

  # Type III, as afex::mixed does it: the model less one effect's columns, coded to sum to zero.
  columns <- coded("contr.sum")
  effects <- attr(terms(formula), "term.labels")
  for (effect in setdiff(attr(columns, "assign"), 0)) {
    rows$kept <- columns[, !attr(columns, "assign") %in% c(0, effect), drop = FALSE]
    chi <- 2 * as.numeric(logLik(fit) - logLik(fit_with(if (ncol(rows$kept) > 0) "kept" else "1")))
    df <- sum(attr(columns, "assign") == effect)
    say(case, paste("ratio", effects[effect]), list(chiSquare = chi, df = df, p = pchisq(chi, df, lower.tail = FALSE)))
  }
}

check <- function(case, within, between, means, mixed, interactions, choices) {
  rows <- read.csv(file.path(folder, paste0(case, ".csv")), colClasses = "character")
  rows$value <- as.numeric(rows$value)
  rows$participant <- factor(rows$participant)
  for (name in c(within, between)) rows[[name]] <- factor(make.names(rows[[name]]), sort(unique(make.names(rows[[name]])), method = "radix"))
  if (means) check_means(case, rows, within, between)
  if (mixed) check_mixed(case, rows, c(between, within), interactions, choices)
}

source(file.path(folder, "cases.R"))
