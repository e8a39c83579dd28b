// Prints what Roslyn binds each call to, in the sources under the working directory.
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

Console.WriteLine($"Roslyn {typeof(CSharpCompilation).Assembly.GetName().Version!.ToString(3)}");

var syntax = new CSharpParseOptions(LanguageVersion.CSharp10);
var trees = Directory.EnumerateFiles(".", "*.cs", SearchOption.AllDirectories)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), syntax, path[2..]));
// pythonnet targets .NET Standard 2.0. A later library has methods that would hide its extensions.
var library = MetadataReference.CreateFromFile($"{AppContext.BaseDirectory}/ref/netstandard.dll");
var options = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true);
var compilation = CSharpCompilation.Create("Scored", trees, [library], options);

foreach (var tree in compilation.SyntaxTrees)
{
    var model = compilation.GetSemanticModel(tree);
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (CalleeName(node) is { Text: not "nameof" } name)
        {
            var verdict = Verdict(model.GetSymbolInfo(node).Symbol);
            Console.WriteLine($"{tree.FilePath}\t{Line(name.GetLocation())}\t{name}\t{verdict}");
        }
    }
    foreach (var trivia in tree.GetRoot().DescendantTrivia())
    {
        if (trivia.IsKind(SyntaxKind.DisabledTextTrivia))
        {
            var end = trivia.GetLocation().GetLineSpan().EndLinePosition.Line;
            for (var line = Line(trivia.GetLocation()); line <= end; line++)
            {
                Console.WriteLine($"{tree.FilePath}\t{line}\t#if\tinactive");
            }
        }
    }
}

static SyntaxToken? CalleeName(SyntaxNode node) => node switch
{
    InvocationExpressionSyntax call => LastName(call.Expression),
    BaseObjectCreationExpressionSyntax creation => creation.NewKeyword,
    ConstructorInitializerSyntax initializer => initializer.ThisOrBaseKeyword,
    _ => null,
};

static SyntaxToken? LastName(ExpressionSyntax callee) => callee switch
{
    SimpleNameSyntax name => name.Identifier,
    MemberAccessExpressionSyntax member => member.Name.Identifier,
    MemberBindingExpressionSyntax member => member.Name.Identifier,
    _ => null,
};

static string Verdict(ISymbol? symbol)
{
    if (symbol is null)
    {
        return "unbound";
    }
    if (symbol is not IMethodSymbol method
        || method.MethodKind is MethodKind.DelegateInvoke or MethodKind.FunctionPointerSignature)
    {
        return "value";
    }
    // A constructor that nobody wrote has the places of its type.
    var isConstructor = method.MethodKind is MethodKind.Constructor;
    var name = isConstructor ? method.ContainingType.Name : method.Name;
    var places = method.Locations.Where(place => place.IsInSource)
        .Select(place => $"\t{place.SourceTree!.FilePath}:{Line(place)}:{name}").Order();
    return places.Any() ? "declared" + string.Concat(places) : "library";
}

static int Line(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;
