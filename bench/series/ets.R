# Writes the time series of some R packages to a folder, each with the forecasts of exponential
# smoothing chosen by AICc (forecast::ets; after STL where the season is too long for it).
#   Rscript ets.R FOLDER
suppressMessages(library(forecast))
folder <- commandArgs(TRUE)[1]
dir.create(folder, showWarnings = FALSE, recursive = TRUE)
tuning <- c("datasets", "forecast", "fma", "expsmooth", "fpp2", "astsa", "MASS")
# The series of these are never looked at while the defaults are set.
held <- c("AER", "tseries", "strucchange", "lmtest")
longest <- 500
origins <- c(tuning = 2, held = 1)

# Up to four evenly spaced columns of each data set that is a time series.
collect <- function(package) {
  found <- list()
  items <- data(package = package)$results[, "Item"]
  for (item in items[!grepl(" ", items)]) {
    place <- new.env()
    data(list = item, package = package, envir = place)
    x <- place[[item]]
    if (!is.ts(x) || !is.numeric(x)) next
    for (column in unique(round(seq(1, NCOL(x), length.out = 4)))) {
      y <- if (NCOL(x) > 1) x[, column] else x
      name <- paste0(package, ".", item, if (NCOL(x) > 1) paste0(".", column))
      if (sum(!is.na(y)) >= 20) found[[name]] <- tail(na.contiguous(y), longest)
    }
  }
  found
}

# The first day of each step, for yearly, quarterly and monthly series; else no times.
dates <- function(y) {
  if (!frequency(y) %in% c(1, 4, 12) || start(y)[1] < 1000) return(NULL)
  months <- round(time(y) * 12)
  sprintf("%04d-%02d-01", months %/% 12, months %% 12 + 1)
}

cases <- NULL
seen <- character()
for (package in c(tuning, held)) {
  part <- if (package %in% held) "held" else "tuning"
  series <- collect(package)
  for (name in names(series)) {
    y <- series[[name]]
    key <- paste(signif(head(y, 8), 3), collapse = " ")
    if (length(y) < 20 || key %in% seen) next
    seen <- c(seen, key)
    season <- frequency(y)
    usual <- if (season <= 1) 6 else if (season == 4) 8 else min(48, max(12, round(1.5 * season)))
    horizon <- min(usual, length(y) %/% 5)
    for (back in seq_len(origins[[part]])) {
      size <- length(y) - back * horizon
      past <- head(y, size)
      long <- season > 24 && size > 2 * season
      if (!long && (season > 24 || season %% 1 != 0)) past <- ts(as.numeric(past))
      made <- if (long) stlf(past, h = horizon, level = 90) else forecast(ets(past), horizon, level = 90)
      blank <- rep(NA, size)
      table <- data.frame(
        value = as.numeric(head(y, size + horizon)), ets = c(blank, made$mean),
        low = c(blank, made$lower), high = c(blank, made$upper)
      )
      if (!is.null(dates(y))) table$date <- head(dates(y), nrow(table))
      file <- paste0(name, "-", back, ".csv")
      write.csv(table, file.path(folder, file), row.names = FALSE, na = "")
      cases <- rbind(cases, data.frame(file, part, season, size, horizon))
    }
  }
}
write.csv(cases, file.path(folder, "cases.csv"), row.names = FALSE)
