// What kotlinc says of each call in the current folder. docs/accuracy.md describes the rows.
// The argument is the compiler's `lib` folder. Its first front end is used, as that one keeps
// its answers for code that does not compile.

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.*;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.resolve.sam.SamConstructorDescriptor;
import org.jetbrains.kotlin.types.error.ErrorUtils;

public class Calls {
    static final Path ROOT = Path.of("").toAbsolutePath();
    static final List<String> LIBRARIES = List.of("kotlin-stdlib", "kotlin-test", "kotlin-reflect");

    public static void main(String[] args) throws Exception {
        var environment = KotlinCoreEnvironment.createForProduction(
                Disposer.newDisposable(), configuration(args[0]), EnvironmentConfigFiles.JVM_CONFIG_FILES);
        var context = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
                environment.getProject(), environment.getSourceFiles(),
                new NoScopeRecordCliBindingTrace(environment.getProject()),
                environment.getConfiguration(), environment::createPackagePartProvider).getBindingContext();
        System.out.println("kotlinc " + KotlinCompilerVersion.VERSION);
        for (KtFile file : environment.getSourceFiles()) {
            for (var call : PsiTreeUtil.findChildrenOfType(file, KtCallElement.class)) {
                if (!(call instanceof KtAnnotationEntry)) print(call, call.getCalleeExpression(), context);
            }
            for (var infix : PsiTreeUtil.findChildrenOfType(file, KtBinaryExpression.class)) {
                var name = infix.getOperationReference();
                if (name.getIdentifier() != null) print(infix, name, context);
            }
        }
        System.exit(0);
    }

    static CompilerConfiguration configuration(String libraries) throws Exception {
        var settings = new CompilerConfiguration();
        settings.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
        settings.put(CommonConfigurationKeys.MODULE_NAME, "main");
        settings.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
        settings.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
                LanguageVersion.KOTLIN_1_9, ApiVersion.KOTLIN_1_9, Map.of(),
                Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED)));
        for (String name : LIBRARIES) {
            JvmContentRootsKt.addJvmClasspathRoot(settings, new File(libraries, name + ".jar"));
        }
        try (var paths = Files.walk(ROOT)) {
            paths.map(Path::toString).filter(path -> path.endsWith(".kt")).sorted()
                    .forEach(path -> ContentRootsKt.addKotlinSourceRoot(settings, path));
        }
        return settings;
    }

    static void print(KtElement call, KtExpression callee, BindingContext context) {
        // An enum's entry calls its constructor without naming it. Other such calls are implicit.
        var entry = call.getParent().getParent() instanceof KtEnumEntry parent ? parent.getName() : "";
        if (callee == null || (entry + callee.getText()).isEmpty()) return;
        var resolved = CallUtilKt.getResolvedCall(call, context);
        String name = (entry + callee.getText()).replaceAll("(?s)[<(\\s].*|`", "").replaceAll(".*\\.", "");
        System.out.println(String.join("\t", path(callee), line(callee), name, verdict(resolved)));
    }

    static String verdict(ResolvedCall<?> call) {
        if (call == null || !call.getStatus().isSuccess()) return "unbound";
        if (call instanceof VariableAsFunctionResolvedCall) return "value";
        DeclarationDescriptor target = call.getResultingDescriptor().getOriginal();
        if (ErrorUtils.isError(target)) return "unbound";
        if (target instanceof TypeAliasConstructorDescriptor alias) {
            target = alias.getUnderlyingConstructorDescriptor();
        } else if (target instanceof SamConstructorDescriptor sam) {
            target = sam.getBaseDescriptorForSynthetic();
        }
        var row = new StringBuilder();
        for (var declared : DescriptorToSourceUtils.getEffectiveReferencedDescriptors(target)) {
            PsiElement source = DescriptorToSourceUtils.getSourceFromDescriptor(declared);
            if (source instanceof KtPrimaryConstructor primary) source = primary.getContainingClassOrObject();
            boolean isWritten = source instanceof KtFunction
                    || source instanceof KtClassOrObject && !(declared instanceof SimpleFunctionDescriptor);
            if (isWritten) {
                String name = ((KtNamedDeclaration) source).getName();
                row.append("\t").append(String.join(":", path(source), line(source), name));
            }
        }
        return row.isEmpty() ? "library" : "declared" + row;
    }

    static String path(PsiElement element) {
        return ROOT.relativize(Path.of(element.getContainingFile().getVirtualFile().getPath())).toString();
    }

    static String line(PsiElement element) {
        var document = element.getContainingFile().getViewProvider().getDocument();
        return String.valueOf(document.getLineNumber(element.getTextOffset()) + 1);
    }
}
