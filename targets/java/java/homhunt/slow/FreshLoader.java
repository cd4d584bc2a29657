package homhunt.slow;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.ProtectionDomain;
import java.util.Enumeration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Loads the project's classes anew, so that a test meets them freshly initialised. */
final class FreshLoader extends URLClassLoader {
    /** A class as read once for all loaders. */
    record ClassFile(byte[] bytes, ProtectionDomain domain) {}

    /** The project's classes that were asked for. */
    final Set<String> loaded = ConcurrentHashMap.newKeySet();

    private final Map<String, ClassFile> own;

    FreshLoader(URL[] folders, Map<String, ClassFile> own) {
        super(folders, ClassLoader.getSystemClassLoader());
        this.own = own;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!own.containsKey(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            loaded.add(name);
            Class<?> known = findLoadedClass(name);
            return known != null ? known : define(name, own.get(name));
        }
    }

    private Class<?> define(String name, ClassFile file) {
        return defineClass(name, file.bytes(), 0, file.bytes().length, file.domain());
    }

    @Override
    public URL getResource(String name) {
        URL found = findResource(name);
        return found != null ? found : super.getResource(name);
    }

    /** The parent has the same folders on its path, and would otherwise list each resource twice. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return getParent().getResources(name);
    }
}
