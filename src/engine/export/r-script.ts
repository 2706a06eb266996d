import { INTERCEPT } from '../../report/format';
import { termExpression, type Language } from './formulas';
import { scriptText, wrapped } from './literals';
import { kindsToRead, type ColumnRecipe, type Recipe } from './recipe';

/** As escapes, letters beyond ASCII mean the same in every locale. */
const text = (value: string): string =>
  scriptText(value).replace(/[^ -~]/gu, (letter) => `\\U{${letter.codePointAt(0)!.toString(16)}}`);
const list = (texts: string[]): string => (texts.length ? `c(${wrapped(texts.map(text), '  ')})` : 'character()');

const language: Language = {
  value: ({ name }) => `data[[${text(name)}]]`,
  indicator: (value, level) => `(${value} == ${text(level)})`,
  power: (value, exponent) => `${value}^${exponent}`,
  log: (value) => `log(${value})`,
  sqrt: (value) => `sqrt(${value})`,
};

function reading({ position, mark, kind, levels, numeric, dateOrder }: ColumnRecipe): string {
  const cells = `cells[[${position + 1}]]`;
  const numbers = `number(${cells}, "${mark}")`;
  if (kind === 'date') return `days(${cells}, "${dateOrder === 'month-first' ? '%m-%d' : '%d-%m'}")`;
  return levels ? `category(${cells}, ${numeric ? numbers : `value(${cells})`}, ${list(levels)})` : numbers;
}

const HELPERS = {
  number: String.raw`value <- function(text) suppressWarnings(as.numeric(text))
number <- function(text, mark) {
  plain <- gsub(paste0("[ \u00a0\u202f$\u20ac\u00a3\u00a5%'\u2019)", if (mark == ".") "," else ".", "]"), "", text)
  values <- value(gsub("[(\u2212]", "-", sub(mark, ".", plain, fixed = TRUE)))
  ifelse(is.finite(values) & !values %in% value(missing), values, NA)
}`,
  category: `category <- function(text, numbers, levels) {
  # Accents may be stored apart from their letters, and only the utf8 package joins them.
  if (requireNamespace("utf8", quietly = TRUE)) text <- utf8::utf8_normalize(text)
  ifelse(text %in% levels, text, levels[match(numbers, value(levels), incomparables = NA)])
}`,
  date: `days <- function(text, order) {
  text <- gsub("(?<=\\\\d)T(?=\\\\d)", " ", sub("^(\\\\w+)[/. ](\\\\w+)[/., ]+", "\\\\1-\\\\2-", text), perl = TRUE)
  year <- ifelse(grepl("^[^-]+-[^-]+-\\\\d{4}", text), "-%Y", "-%y")
  date <- ifelse(grepl("^[[:alpha:]]", text), "%b-%d", ifelse(grepl("^\\\\d+-[[:alpha:]]", text), "%d-%b", order))
  date <- ifelse(grepl("^\\\\d{4}", text), "%Y-%m-%d", paste0(date, year))
  time <- c("", " %H:%M", " %H:%M:%OS")[pmin(nchar(gsub("[^:]", "", text)), 2) + 1]
  as.numeric(as.POSIXct(strptime(text, paste0(date, time), tz = "UTC"))) / 86400
}`,
};

/** Code that leaves `fitted`: for each output a row with the intercept and the weights. */
function fitting({ predictor: { model }, lambda, l1Ratio, epochs, start }: Recipe): string {
  if (model === 'perceptron') {
    return `w <- c(${wrapped(start.map(String), '  ')})
for (epoch in seq_len(${epochs})) {
  mistakes <- 0
  for (i in seq_along(y)) {
    step <- (2 * y[i] - 1) * c(1, Z[i, ])
    if (sum(w * step) <= 0) {
      w <- w + step
      mistakes <- mistakes + 1
    }
  }
  if (mistakes == 0) break
}
fitted <- rbind(w)`;
  }
  if (lambda === 0) {
    const call = {
      linear: 'lm(y ~ Z, tol = 1e-12)',
      logistic: 'glm(y ~ Z, family = binomial, control = list(epsilon = 1e-12, maxit = 200))',
      multinomial: 'nnet::multinom(factor(y) ~ Z, reltol = 1e-16, maxit = 10000, MaxNWts = 1e5, trace = FALSE)',
    }[model];
    return `fit <- ${call}\nprint(summary(fit))\nfitted <- rbind(coef(fit))`;
  }
  const family = { linear: 'gaussian', logistic: 'binomial', multinomial: 'multinomial' }[model];
  const scale =
    model === 'linear' ? ' * sqrt(mean((y - mean(y))^2))  # glmnet scales y, which weakens its ridge by this much' : '';
  return `lasso <- ${lambda * l1Ratio} / nrow(Z)
ridge <- ${lambda * (1 - l1Ratio)} / nrow(Z)${scale}
# glmnet wants two columns at least, and a path down to its last lambda.
fit <- glmnet::glmnet(cbind(Z, 0), y, family = "${family}", alpha = lasso / (lasso + ridge),
                      lambda = (lasso + ridge) * 2^(10:0), standardize = FALSE, thresh = 1e-20, maxit = 1e8)
last <- function(path) head(as.matrix(path)[, 11], -1)
fitted <- ${model === 'multinomial' ? 't(sapply(coef(fit), last))' : 'rbind(last(coef(fit)))'}`;
}

export function rScript(recipe: Recipe): string {
  const { predictor, columns, extent, testRows, standardize } = recipe;
  const { target, terms, weights, model } = predictor;
  const helpers = kindsToRead(recipe).map((kind) => HELPERS[kind]);
  const value = language.value(target, 0);
  const classes = target.levels ?? [];
  const y = target.positive
    ? `as.numeric(${value} == ${text(target.positive)})`
    : classes.length
      ? `match(${value}, ${list(classes)}) - 1`
      : value;
  return `${recipe.about.map((line) => `# ${line}`).join('\n')}
missing <- ${list(recipe.missing)}

${helpers.join('\n')}

connection <- file(${text(recipe.path)}, encoding = ${text(recipe.encoding)})
lines <- sub("^\\ufeff", "", readLines(connection, warn = FALSE))
close(connection)
lines <- lines[${extent.firstLine}:${extent.endLine ? extent.endLine - 1 : 'length(lines)'}]
cells <- read.csv(text = lines, sep = ${text(recipe.delimiter === ' ' ? '' : recipe.delimiter)}, header = FALSE, col.names = seq_len(${extent.width}), flush = TRUE,
                  colClasses = "character", na.strings = character(), strip.white = TRUE)
cells[] <- lapply(cells, trimws)

data <- list()
${columns.map((column) => `data[[${text(column.name)}]] <- ${reading(column)}`).join('\n')}
rows <- which(do.call(complete.cases, unname(data)))
stopifnot("These are not the rows that were fitted." = length(rows) == ${recipe.usableRows})
${
  testRows.length
    ? `# The test rows.\nrows <- rows[-c(${wrapped(
        testRows.map((row) => String(row + 1)),
        '  ',
      )})]\n`
    : ''
}data <- lapply(data, function(column) column[rows])

X <- cbind(
${terms.map(({ factors }) => `  1 * ${termExpression(predictor, factors, language)}`).join(',\n')}
)
colnames(X) <- ${list(terms.map((term) => term.name))}
y <- ${y}
centre <- ${standardize ? 'colMeans(X)' : 'rep(0, ncol(X))'}
spread <- ${standardize ? 'sqrt(colMeans(sweep(X, 2, centre)^2))' : 'rep(1, ncol(X))'}
Z <- scale(X, centre, spread)

${fitting(recipe)}

slopes <- sweep(fitted[, -1, drop = FALSE], 2, spread, "/")
estimates <- t(cbind(fitted[, 1] - slopes %*% centre, slopes))
dimnames(estimates) <- list(c("${INTERCEPT}", colnames(X)), ${list(model === 'multinomial' ? classes.slice(-weights.length) : ['estimate'])})
print(estimates)
`;
}
