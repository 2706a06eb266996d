import type { CodeKind } from '../../report/details';
import { FitError } from '../../report/problem';
import type { Fit } from '../explore/fitted';
import { neededPart, type Predictor } from '../predict/predictor';
import { pythonFunction } from './python-function';
import { pythonScript } from './python-script';
import { rScript } from './r-script';
import { recipeOf } from './recipe';
import { sqlQuery } from './sql-query';
import { typeScriptFunction } from './typescript-function';

/** A script needs the fit and the path of its file. A predict function needs only the predictor. */
export async function exportCode(
  kind: CodeKind,
  predictor: Predictor,
  origin?: { fit: Fit; path: string },
): Promise<string> {
  if (kind === 'typescript') return typeScriptFunction(neededPart(predictor));
  if (kind === 'python') return pythonFunction(neededPart(predictor));
  if (kind === 'sql') return sqlQuery(neededPart(predictor));
  if (!origin) throw new FitError('A script reads the data from disk. Save the file and fit it, then export again.');
  const recipe = await recipeOf(origin.fit, predictor, origin.path);
  return kind === 'r-script' ? rScript(recipe) : pythonScript(recipe);
}
