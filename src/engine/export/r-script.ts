import { INTERCEPT } from '../../report/format';
import { encodingIn } from './encodings';
import { termExpression, type Language } from './formulas';
import { scriptText, wrapped } from './literals';
import { ANY_DATE } from './patterns';
import { scriptReaderOf, scriptReadersOf, type ColumnRecipe, type Recipe, type ScriptReader } from './recipe';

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

function reading(column: ColumnRecipe): string {
  const { position, mark, levels = [], dateOrder } = column;
  const cells = `cells[[${position + 1}]]`;
  return {
    number: `number(${cells}, "${mark}")`,
    code: `code(${cells}, "${mark}", ${list(levels)})`,
    date: `days(${cells}, day_first = ${dateOrder === 'month-first' ? 'FALSE' : 'TRUE'})`,
    text: `ifelse(${cells} %in% ${list(levels)}, ${cells}, NA)`,
  }[scriptReaderOf(column) ?? 'text'];
}

const TIDY = String.raw`# One spelling of a text, however it was typed.
tidy <- function(text) {
  text <- trimws(chartr("\uff01-\uff5e\u00a0\u202f\u3000", "!-~   ", text))
  # Accents may be stored apart from their letters, and only the utf8 package joins them.
  if (requireNamespace("utf8", quietly = TRUE)) text <- utf8::utf8_normalize(text)
  ifelse(text %in% missing, "", text)
}`;

const HELPERS: Record<ScriptReader, string> = {
  number: String.raw`value <- function(text) suppressWarnings(as.numeric(text))
numeral <- function(text, mark) {
  plain <- gsub(paste0("[ $\u20ac\u00a3\u00a5%'\u2019)", if (mark == ".") "," else ".", "]"), "", text)
  gsub("[(\u2212]", "-", sub(mark, ".", plain, fixed = TRUE))
}
number <- function(text, mark) {
  values <- value(numeral(text, mark))
  ifelse(is.finite(values) & !values %in% missing_numbers, values, NA)
}`,
  code: String.raw`# Levels that are numbers match by their exact value: 01 and 1.0 are 1, and long ids keep all their digits.
code <- function(text, mark, levels) {
  digits <- function(plain) gsub("^0+|0+$", "", gsub("[eE].*|\\D", "", plain))
  exact <- function(plain) ifelse(is.na(value(plain)), NA, paste(signif(value(plain), 10), digits(plain)))
  ifelse(text %in% levels, text, levels[match(exact(numeral(text, mark)), exact(levels), incomparables = NA)])
}`,
  date: `# Since 1970-01-01. A time without a zone is UTC.
days <- function(text, day_first) {
  fields <- c("a", "b", "c", "hours", "minutes", "seconds", "half", "sign", "zone_hours", "zone_minutes")
  parts <- strcapture(${text(ANY_DATE)},
                      tolower(text), as.data.frame(sapply(fields, function(field) "", simplify = FALSE)), perl = TRUE)
  count <- function(part) ifelse(part == "", 0, value(part))
  with(parts, {
    year_first <- grepl("^[0-9]{4}", a)
    month_second <- year_first | !is.na(value(a)) & (day_first | is.na(value(b)))
    year <- ifelse(year_first, a, c)
    month <- ifelse(month_second, b, a)
    month <- ifelse(is.na(value(month)), match(substr(month, 1, 3), tolower(month.abb)), month)
    day <- ifelse(year_first, c, ifelse(month_second, a, b))
    date <- as.Date(paste(year, month, day), ifelse(nchar(year) %in% 2, "%y %m %d", "%Y %m %d"))
    hour <- ifelse(half == "", count(hours), count(hours) %% 12 + 12 * (half == "pm"))
    zone <- ifelse(sign == "-", -1, 1) * (count(zone_hours) * 60 + count(zone_minutes))
    as.numeric(date) + ((hour * 60 + count(minutes) - zone) * 60 + count(seconds)) / 86400
  })
}`,
};

/** Code that leaves the file's `lines` in UTF-8. */
function readingLines({ path, encoding }: Recipe): string {
  const name = text(encodingIn('r', encoding));
  // A connection stops at the first byte that it cannot decode, but only it finds the lines of UTF-16.
  if (/^utf-16/i.test(encoding))
    return `connection <- file(${text(path)}, encoding = ${name})\nlines <- readLines(connection, warn = FALSE)\nclose(connection)`;
  // For Hebrew and Vietnamese, iconv holds back a last letter in case an accent follows. The line break lets it out.
  return `lines <- paste0(readLines(${text(path)}, warn = FALSE), "\\n")
lines <- sub("\\n$", "", iconv(lines, ${name}, "UTF-8", sub = "\\ufffd"))`;
}

/** Code that leaves `fitted`: for each output a row with the intercept and the weights. */
function fitting({ predictor: { terms }, family, byClass, lambda, l1Ratio, epochs, start }: Recipe): string {
  if (!family) {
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
  if (lambda === 0 || terms.length === 0) {
    const call = family.peers.r(terms.length ? 'Z' : '1');
    // With a penalty, each class has an intercept, and they add up to 0.
    const centring = byClass && lambda > 0 ? '\nfitted <- scale(rbind(0, fitted), scale = FALSE)' : '';
    return `fit <- ${call}\nprint(summary(fit))\nfitted <- rbind(coef(fit))${centring}`;
  }
  const scale =
    family.loss === 'least-squares'
      ? ' * sqrt(mean((y - mean(y))^2))  # glmnet scales y, which weakens its ridge by this much'
      : '';
  const ofEachClass = `fitted <- t(sapply(coef(fit), last))
# Only the differences of the intercepts count. Ours make the scores of the mean row add up to 0.
fitted[, 1] <- fitted[, 1] - mean(fitted %*% c(1, colMeans(Z)))`;
  return `lasso <- ${lambda * l1Ratio} / nrow(Z)
ridge <- ${lambda * (1 - l1Ratio)} / nrow(Z)${scale}
# glmnet wants two columns at least, and a path down to its last lambda.
fit <- glmnet::glmnet(cbind(Z, 0), y, family = "${family.peers.glmnetFamily}", alpha = lasso / (lasso + ridge),
                      lambda = (lasso + ridge) * 2^(10:0), standardize = FALSE, thresh = 1e-20, maxit = 1e8)
last <- function(path) head(as.matrix(path)[, 11], -1)
${byClass ? ofEachClass : 'fitted <- rbind(last(coef(fit)))'}`;
}

export function rScript(recipe: Recipe): string {
  const { predictor, columns, extent, testRows, standardize } = recipe;
  const { target, terms, weights } = predictor;
  const helpers = [TIDY, ...scriptReadersOf(recipe).map((reader) => HELPERS[reader])];
  const value = language.value(target, 0);
  const classes = target.levels ?? [];
  const y = target.positive
    ? `as.numeric(${value} == ${text(target.positive)})`
    : classes.length
      ? `match(${value}, ${list(classes)}) - 1`
      : value;
  const columnsOfX = terms.length
    ? terms.map(({ factors }) => `  1 * ${termExpression(predictor, factors, language)}`)
    : ['  matrix(0, length(rows), 0)'];
  return `${recipe.about.map((line) => `# ${line}`).join('\n')}
missing <- ${list(recipe.missing)}
missing_numbers <- c(${recipe.missingNumbers.join(', ')})

${helpers.join('\n')}

${readingLines(recipe)}
lines <- sub("^\\ufeff", "", lines)
lines <- lines[${extent.firstLine}:${extent.endLine ? extent.endLine - 1 : 'length(lines)'}]
cells <- read.csv(text = lines, sep = ${text(recipe.delimiter === ' ' ? '' : recipe.delimiter)}, header = FALSE, col.names = seq_len(${extent.width}), flush = TRUE,
                  colClasses = "character", na.strings = character(), strip.white = TRUE)
cells[] <- lapply(cells, tidy)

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
${columnsOfX.join(',\n')}
)
colnames(X) <- ${list(terms.map((term) => term.name))}
y <- ${y}
centre <- ${standardize ? 'colMeans(X)' : 'rep(0, ncol(X))'}
spread <- ${standardize ? 'sqrt(colMeans(sweep(X, 2, centre)^2))' : 'rep(1, ncol(X))'}
Z <- scale(X, centre, spread)

${fitting(recipe)}

slopes <- sweep(fitted[, -1, drop = FALSE], 2, spread, "/")
estimates <- t(cbind(fitted[, 1] - slopes %*% centre, slopes))
dimnames(estimates) <- list(c("${INTERCEPT}", colnames(X)), ${list(recipe.byClass ? classes.slice(-weights.length) : ['estimate'])})
print(estimates)
`;
}
