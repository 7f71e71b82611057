package dev.aviary.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.error.AviaryException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
    @TempDir
    Path root;

    @Test
    void hasOneHolderAtATimeWhoseAddressGoesWithIt() throws Exception {
        DataFolder folder = new DataFolder(root.resolve("new/data"));
        try (var _ = folder.lock()) {
            folder.publishAddress(URI.create("grpc://127.0.0.1:1"));
            assertThatThrownBy(folder::lock).hasMessageContaining("in use").hasMessageContaining("grpc://127.0.0.1:1");
        }
        assertThat(folder.address()).isNull();
        folder.lock().close();
    }

    @Test
    void forgetsTheAddressOfAKilledNode() throws Exception {
        DataFolder folder = new DataFolder(root);
        folder.publishAddress(URI.create("grpc://127.0.0.1:1"));
        try (var _ = folder.lock()) {
            assertThat(folder.address()).isNull();
        }
    }

    @Test
    void savesThePasswordForItsOwnerOnly() throws IOException {
        DataFolder folder = new DataFolder(root);
        assertThat(folder.makePassword()).hasSizeGreaterThan(20).isEqualTo(folder.savedPassword());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.passwordFile())))
                .isEqualTo("rw-------");
    }

    @Test
    void refusesANewerFormatAndLeavesItAsItIs() throws IOException {
        Path format = Files.writeString(root.resolve("format"), DataFolder.FORMAT_VERSION + 1 + "\n");
        assertThatThrownBy(new DataFolder(root)::lock).hasMessageContaining("use a newer one");
        assertThat(format).hasContent(String.valueOf(DataFolder.FORMAT_VERSION + 1));
    }

    @Test
    void refusesSomebodyElsesWarehouse() throws IOException {
        Files.createDirectory(root.resolve("warehouse"));
        assertThatThrownBy(new DataFolder(root)::lock).hasMessageContaining("did not make");
    }

    @Test
    void namesAPathThatIsNoFolder() throws IOException {
        Path file = Files.createFile(root.resolve("file"));
        assertThatThrownBy(new DataFolder(file)::lock)
                .isInstanceOf(AviaryException.class)
                .hasMessageEndingWith(file + " is not a folder");
    }
}
