# Rscript kohonen.R MODE RUNS MILLISECONDS FOLDER: times R's kohonen package; see ../task.ts.
suppressMessages(library(kohonen))
arguments <- commandArgs(trailingOnly = TRUE)
folder <- arguments[4]
task <- jsonlite::read_json(file.path(folder, "task.json"))

read_matrix <- function(name) {
  path <- file.path(folder, paste0(name, ".f64"))
  matrix(readBin(path, "double", file.size(path) / 8), ncol = task$widths[[name]], byrow = TRUE)
}
inputs <- read_matrix("inputs")
start <- read_matrix("start")

set.seed(1)
times <- c()
while (length(times) < as.numeric(arguments[2]) && sum(times) < as.numeric(arguments[3])) {
  seconds <- system.time(map <- with(task$settings, som(
    inputs, somgrid(columns, rows, "rectangular", "gaussian"), mode = arguments[1], init = start,
    rlen = epochs, alpha = c(rate, 0), radius = c(radius, finalRadius), keep.data = FALSE
  )))[["elapsed"]]
  times <- c(times, 1000 * seconds)
}
writeBin(as.vector(t(getCodes(map))), file.path(folder, "result.f64"))
cat(jsonlite::toJSON(times))
