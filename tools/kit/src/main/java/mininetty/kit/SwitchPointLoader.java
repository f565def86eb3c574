package mininetty.kit;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Loads copies of our classes that call {@link SwitchPoints}. Tests and fixtures are copied unchanged. */
final class SwitchPointLoader extends ClassLoader {
    private static final String HOOKS = Type.getInternalName(SwitchPoints.class);
    private static final Pattern TEST_CODE = Pattern.compile(".*(Test|Fixtures)(\\$.*)?");
    private static final Pattern SHARED_TYPE =
            Pattern.compile("java/util/(?!function/|stream/|Optional|concurrent/TimeUnit).*|.*/VarHandle");
    private static final Pattern MONITOR_CALL = Pattern.compile("wait|timedWait|notify|notifyAll");
    private static final Pattern READING_CALL =
            Pattern.compile("get(?!And).*|is.*|contains.*|peek.*|size|stream|iterator");

    private static final String MONITOR = "the monitor";

    /** In the order of the opcodes from IASTORE to SASTORE. */
    private static final Type[] ARRAY_ELEMENTS = Type.getArgumentTypes("(IJFDLjava/lang/Object;BCS)V");

    /** Far above the locals of any method that a person writes. */
    private static final int FIRST_SPARE_LOCAL = 200;

    private static @Nullable SwitchPointLoader latest;

    private SwitchPointLoader(ClassLoader originals) {
        super(originals);
    }

    /** Keeps one loader only, since the coach tests many versions of the classes in one JVM. */
    static synchronized ClassLoader copying(ClassLoader originals) {
        if (latest == null || !latest.getParent().equals(originals)) {
            latest = new SwitchPointLoader(originals);
        }
        return latest;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!Frames.isOurs(name)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream original = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (original == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = original.readAllBytes();
            byte[] copy = TEST_CODE.matcher(name).matches() ? code : withSwitchPoints(code);
            return defineClass(name, copy, 0, copy.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private byte[] withSwitchPoints(byte[] code) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor visitor = new ClassVisitor(ASM9, writer) {
            private String file = "";

            @Override
            public void visitSource(String source, @Nullable String debug) {
                super.visitSource(source, debug);
                file = source;
            }

            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String signature, String @Nullable [] thrown) {
                MethodVisitor method = super.visitMethod(access, name, type, signature, thrown);
                // No other thread can see what a constructor or an initializer is still making.
                return name.startsWith("<") ? method : new Inserter(method, file);
            }
        };
        new ClassReader(code).accept(visitor, 0);
        return writer.toByteArray();
    }

    /** Looks among the original classes, where it starts no further loading of copies. */
    private int modifiersOf(String owner, String name, Function<Class<?>, Member[]> members) {
        int modifiers = 0;
        try {
            Class<?> type = Class.forName(owner.replace('/', '.'), false, getParent());
            for (; type != null; type = type.getSuperclass()) {
                for (Member member : members.apply(type)) {
                    modifiers |= member.getName().equals(name) ? member.getModifiers() : 0;
                }
            }
            return modifiers;
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    private final class Inserter extends MethodVisitor {
        private final String file;

        /** The fields read on this line, by type: a call on that type is most likely a call on that field. */
        private final Map<String, String> fieldsByType = new HashMap<>();

        private int line;

        Inserter(MethodVisitor next, String file) {
            super(ASM9, next);
            this.file = file;
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            super.visitLineNumber(number, start);
            if (number != line) {
                fieldsByType.clear();
            }
            line = number;
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            Type type = Type.getType(descriptor);
            boolean hasObject = opcode == GETFIELD || opcode == PUTFIELD;
            fieldsByType.put(type.getInternalName(), name);
            if (Modifier.isFinal(modifiersOf(owner, name, Class::getDeclaredFields))) {
                super.visitFieldInsn(opcode, owner, name, descriptor);
            } else if (opcode == PUTFIELD || opcode == PUTSTATIC) {
                reach(name, "write " + name, true, hasObject, type);
                noteValue(type);
                super.visitFieldInsn(opcode, owner, name, descriptor);
            } else {
                reach(name, "read " + name, false, hasObject);
                super.visitFieldInsn(opcode, owner, name, descriptor);
                noteValue(type);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            Type[] arguments = Type.getArgumentTypes(descriptor);
            boolean hasObject = opcode != INVOKESTATIC && !name.equals("<init>");
            boolean shared = hasObject && SHARED_TYPE.matcher(owner).matches();
            if (shared) {
                String target = fieldsByType.getOrDefault(owner, owner.substring(owner.lastIndexOf('/') + 1));
                boolean writes = !READING_CALL.matcher(name).matches();
                // A handle is usually named after its field, and takes the field's object as its first argument.
                boolean isHandle = arguments.length > 0 && owner.matches(".*(VarHandle|FieldUpdater)");
                Type[] above = isHandle ? Arrays.copyOfRange(arguments, 1, arguments.length) : arguments;
                boolean onObject = !isHandle || arguments[0].getSort() >= Type.ARRAY;
                reach(isHandle ? target : "", target + "." + name + "()", writes, onObject, above);
            } else if (MONITOR_CALL.matcher(name).matches() || owner.endsWith("/LockSupport")) {
                reach(MONITOR, name + "()", true, hasObject, arguments);
            } else if (owner.startsWith("mininetty/")
                    && Modifier.isSynchronized(modifiersOf(owner, name, Class::getDeclaredMethods))) {
                reach(MONITOR, "synchronized " + name + "()", true, hasObject, arguments);
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            if (shared) {
                noteValue(Type.getReturnType(descriptor));
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (opcode == MONITORENTER) {
                reach(MONITOR, "synchronized", true, true);
            } else if (opcode >= IALOAD && opcode <= SALOAD) {
                reach("", "read an array", false, true, Type.INT_TYPE);
            } else if (opcode >= IASTORE && opcode <= SASTORE) {
                reach("", "write an array", true, true, Type.INT_TYPE, ARRAY_ELEMENTS[opcode - IASTORE]);
            }
            super.visitInsn(opcode);
        }

        /** The object that is used, if there is one, lies on the stack under the values {@code above}. */
        private void reach(String member, String text, boolean writes, boolean hasObject, Type... above) {
            for (int i = above.length - 1; i >= 0; i--) {
                mv.visitVarInsn(above[i].getOpcode(ISTORE), FIRST_SPARE_LOCAL + 2 * i);
            }
            mv.visitInsn(hasObject ? DUP : ACONST_NULL);
            mv.visitLdcInsn(member);
            mv.visitLdcInsn(writes);
            mv.visitLdcInsn(text);
            mv.visitLdcInsn(file + ":" + line);
            String parameters = "Ljava/lang/Object;Ljava/lang/String;ZLjava/lang/String;Ljava/lang/String;";
            mv.visitMethodInsn(INVOKESTATIC, HOOKS, "reach", "(" + parameters + ")V", false);
            for (int i = 0; i < above.length; i++) {
                mv.visitVarInsn(above[i].getOpcode(ILOAD), FIRST_SPARE_LOCAL + 2 * i);
            }
        }

        /** Passes on a copy of the value on top of the stack. */
        private void noteValue(Type type) {
            if (type.getSort() == Type.VOID) {
                return;
            }
            mv.visitInsn(type.getSize() == 2 ? DUP2 : DUP);
            if (type.getSort() < Type.ARRAY) {
                String primitive = type.getDescriptor().replaceAll("[BS]", "I");
                mv.visitMethodInsn(
                        INVOKESTATIC, "java/lang/String", "valueOf", "(" + primitive + ")Ljava/lang/String;", false);
            }
            mv.visitMethodInsn(INVOKESTATIC, HOOKS, "saw", "(Ljava/lang/Object;)V", false);
        }
    }
}
