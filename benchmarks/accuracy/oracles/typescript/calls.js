// Prints what tsc binds each call to, in the sources under the working directory.
import path from "node:path";
import ts from "typescript";

const program = ts.createProgram(ts.sys.readDirectory(".", [".ts", ".tsx"]), {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
});
const checker = program.getTypeChecker();

/** @param {ts.Node} node */
function placeOf(node) {
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  return [path.relative(".", file.fileName), line + 1];
}

/**
 * @param {ts.Expression} node
 * @returns {ts.Expression}
 */
function unwrapped(node) {
  const isWrapper = ts.isNonNullExpression(node) || ts.isParenthesizedExpression(node);
  return isWrapper ? unwrapped(node.expression) : node;
}

/**
 * A variable counts as a function where one is written as its value.
 * @param {ts.Declaration} node
 */
function isCallable(node) {
  if (
    ts.isVariableDeclaration(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isPropertyAssignment(node)
  ) {
    return node.initializer !== undefined && ts.isFunctionLike(unwrapped(node.initializer));
  }
  return ts.isClassLike(node) || (ts.isFunctionLike(node) && !ts.isAccessor(node));
}

/**
 * A receiver of a union type gives several verdicts. Overloads share one.
 * @param {ts.Node} name
 */
function verdicts(name) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  if (!symbol?.declarations?.length) return ["unbound"];
  return checker.getRootSymbols(symbol).map((root) => {
    const target = root.members?.get(ts.InternalSymbolName.Constructor) ?? root;
    const own = (target.declarations ?? []).filter(
      (node) => !program.isSourceFileDefaultLibrary(node.getSourceFile()),
    );
    if (!own.length) return "library";
    const declared = target === root ? root.name : "constructor";
    const places = own.filter(isCallable).map((node) => [...placeOf(node), declared].join(":"));
    return places.length ? ["declared", ...places].join("\t") : "value";
  });
}

/** @param {ts.Node} node */
function visit(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    const callee = unwrapped(node.expression);
    const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
    if (ts.isMemberName(name) || name.kind === ts.SyntaxKind.SuperKeyword) {
      for (const verdict of verdicts(name)) {
        console.log([...placeOf(name), name.getText(), verdict].join("\t"));
      }
    }
  }
  ts.forEachChild(node, visit);
}

console.log(`tsc ${ts.version}`);
program.getSourceFiles().filter((file) => !file.isDeclarationFile).forEach(visit);
