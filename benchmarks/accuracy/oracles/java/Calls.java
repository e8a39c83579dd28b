import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.ToolProvider;

/** Prints what javac binds each call to, in the sources under the working directory. */
final class Calls extends TreePathScanner<Void, Void> {
    private static final Path ROOT = Path.of("").toAbsolutePath();

    private final Trees trees;
    private final Elements elements;

    private Calls(JavacTask task) {
        trees = Trees.instance(task);
        elements = task.getElements();
    }

    public static void main(String[] arguments) throws IOException {
        System.out.println("javac " + Runtime.version().toString().split("[+-]")[0]);
        var javac = ToolProvider.getSystemJavaCompiler();
        var manager = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        try (var paths = Files.walk(ROOT)) {
            var sources = paths.filter(path -> path.toString().endsWith(".java")).toList();
            // Libraries are left out, so javac must go on after the errors that this causes.
            var options = List.of("-proc:none", "--should-stop=ifError=FLOW");
            var units = manager.getJavaFileObjectsFromPaths(sources);
            var task = (JavacTask) javac.getTask(null, manager, error -> {}, options, null, units);
            var parsed = task.parse();
            task.analyze();
            parsed.forEach(unit -> new Calls(task).scan(unit, null));
        }
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        Tree callee = call.getMethodSelect();
        Object name = callee instanceof MemberSelectTree member ? member.getIdentifier() : callee;
        if (endOf(callee) != Diagnostic.NOPOS) {
            report(endOf(callee) - 1, name, trees.getElement(getCurrentPath()));
        }
        return super.visitMethodInvocation(call, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        // An enum constant is a written call only where it has arguments.
        boolean isEnumConstant = endOf(creation.getIdentifier()) == Diagnostic.NOPOS;
        if (!isEnumConstant || !creation.getArguments().isEmpty()) {
            var body = creation.getClassBody();
            var target = body == null ? trees.getElement(getCurrentPath()) : baseConstructor(body);
            report(trees.getSourcePositions().getStartPosition(unit(), creation), "new", target);
        }
        return super.visitNewClass(creation, unused);
    }

    /** An anonymous class stands for its interface, or for its base's constructor. */
    private Element baseConstructor(ClassTree body) {
        var path = new TreePath(getCurrentPath(), body);
        if (!body.getImplementsClause().isEmpty()) {
            return trees.getElement(new TreePath(path, body.getImplementsClause().get(0)));
        }
        var firstCall = new TreePathScanner<Element, Void>() {
            @Override
            public Element visitMethodInvocation(MethodInvocationTree call, Void unused) {
                return trees.getElement(getCurrentPath());
            }
        };
        return firstCall.scan(new TreePath(path, body.getMembers().get(0)), null);
    }

    private CompilationUnitTree unit() {
        return getCurrentPath().getCompilationUnit();
    }

    /** What javac added itself, such as a constructor's super(), has no end. */
    private long endOf(Tree tree) {
        return trees.getSourcePositions().getEndPosition(unit(), tree);
    }

    private void report(long position, Object name, Element target) {
        long line = unit().getLineMap().getLineNumber(position);
        System.out.println(pathOf(unit()) + "\t" + line + "\t" + name + "\t" + verdict(target));
    }

    private String verdict(Element target) {
        if (target == null || target.asType().getKind() == TypeKind.ERROR) {
            return "unbound";
        }
        boolean isConstructor = target.getKind() == ElementKind.CONSTRUCTOR;
        Element named = isConstructor ? target.getEnclosingElement() : target;
        boolean isImplicit = elements.getOrigin(target) == Elements.Origin.MANDATED;
        TreePath declaration = trees.getPath(isImplicit ? named : target);
        if (declaration == null) {
            return "library";
        }
        var unit = declaration.getCompilationUnit();
        long start = trees.getSourcePositions().getStartPosition(unit, declaration.getLeaf());
        long line = unit.getLineMap().getLineNumber(start);
        return "declared\t" + pathOf(unit) + ":" + line + ":" + named.getSimpleName();
    }

    private static Path pathOf(CompilationUnitTree unit) {
        return ROOT.relativize(Path.of(unit.getSourceFile().toUri()));
    }
}
