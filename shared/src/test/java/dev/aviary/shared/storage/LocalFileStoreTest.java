package dev.aviary.shared.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalFileStoreTest {
    private Path warehouse;
    private Path outside;
    private FileStore store;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        warehouse = folder.resolve("data/warehouse");
        outside = Files.createDirectory(folder.resolve("outside"));
        store = new LocalFileStore(warehouse);
    }

    @Test
    void listsInOrderAndSkipsRefusedNamesBelowTheRoot() throws IOException {
        put("_root/day=2/b", "bb");
        put("_root/day=1/a", "a");
        put("_root/_temporary/c", "c");
        put("_root/day=1/_SUCCESS", "");
        assertThat(store.list(outside + "/_root/", name -> !name.startsWith("_")))
                .extracting(entry -> entry.path() + " " + entry.bytes())
                .containsExactly(outside + "/_root/day=1/a 1", outside + "/_root/day=2/b 2");
    }

    @Test
    void aFileListsItselfAndAMissingRootIsAnError() throws IOException {
        Path file = put("a", "a");
        assertThat(store.list(file.toString(), _ -> false))
                .extracting(FileEntry::path)
                .containsExactly(file.toString());
        assertFails(ErrorCode.NOT_FOUND, () -> list(outside.resolve("absent")));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> store.list("a\0b", _ -> true));
    }

    @Test
    void followsLinksButNotInCircles() throws IOException {
        put("real/a", "a");
        Files.createSymbolicLink(outside.resolve("again"), outside.resolve("real"));
        Files.createSymbolicLink(outside.resolve("dangling"), outside.resolve("nowhere"));
        assertThat(list(outside))
                .extracting(FileEntry::path)
                .containsExactly(outside + "/again/a", outside + "/real/a");

        Files.createSymbolicLink(outside.resolve("real/up"), outside);
        assertThatThrownBy(() -> list(outside)).hasMessageContaining("/up").hasMessageContaining("loop");
    }

    @Test
    void whatVanishesDuringAWalkIsLeftOut() throws IOException {
        put("gone", "a");
        put("kept", "b");
        List<FileEntry> found = store.list(
                outside.toString(),
                name -> name.equals("kept") || outside.resolve(name).toFile().delete());
        assertThat(found).extracting(FileEntry::path).containsExactly(outside + "/kept");
    }

    @Test
    void aReplacementIsNoticedEvenWithTheSameSizeAndTime() throws IOException {
        Path file = put("folder/a", "old");
        FileTime time = Files.getLastModifiedTime(file);
        FileEntry entry = list(file).getFirst();
        try (ReadableFile open = open(entry)) {
            open.verifyUnchanged();
            Path replacement = Files.setLastModifiedTime(put("b", "new"), time);
            Files.delete(file);
            assertFails(ErrorCode.FILE_CHANGED, open::verifyUnchanged);
            Files.move(replacement, file);
            assertFails(ErrorCode.FILE_CHANGED, open::verifyUnchanged);
        }
        assertFails(ErrorCode.FILE_CHANGED, () -> open(entry));

        Files.delete(file);
        Files.delete(file.getParent());
        put("folder", "now a file");
        assertFails(ErrorCode.FILE_CHANGED, () -> open(entry));
    }

    @Test
    void aFileCutShortUnderAReaderHasChanged() throws IOException {
        try (ReadableFile open = open(list(put("a", "content")).getFirst())) {
            put("a", "c");
            assertFails(ErrorCode.FILE_CHANGED, () -> open.read(0, ByteBuffer.allocate(7)));
        }
    }

    @Test
    void anInterruptCancels() throws IOException {
        try (ReadableFile open = open(list(put("a", "a")).getFirst())) {
            Thread.currentThread().interrupt();
            assertFails(ErrorCode.CANCELLED, () -> open.read(0, ByteBuffer.allocate(1)));
            assertFails(ErrorCode.CANCELLED, () -> list(outside));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aWarehouseFileSurvivesCopyingTheFolder() throws IOException {
        FileEntry entry;
        try (WritableFile file = store.create("t1/a")) {
            file.stream().write(new byte[] {1, 2, 3});
            entry = file.commit();
        }
        assertThat(store.list("t1", _ -> true)).containsExactly(entry);
        assertFails(ErrorCode.IO_ERROR, () -> store.create("t1/a"));

        Files.copy(
                warehouse.resolve("t1/a"),
                Files.createDirectory(outside.resolve("t1")).resolve("a"));
        ByteBuffer read = ByteBuffer.allocate(2);
        try (ReadableFile copy = new LocalFileStore(outside).open(entry.path(), entry.bytes(), entry.stamp())) {
            copy.read(1, read);
        }
        assertThat(read.array()).containsExactly(2, 3);

        store.delete("t1/a");
        store.delete("t1/a");
        assertThat(store.list("", _ -> true)).isEmpty();
    }

    @Test
    void nothingOutsideTheWarehouseIsChanged() throws IOException {
        Path theirs = put("a", "a");
        Files.createSymbolicLink(Files.createDirectories(warehouse).resolve("link"), outside);
        for (String path : List.of(theirs.toString(), "../../outside/a", "link/a", "link/new/b", "", ".")) {
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> store.delete(path));
            assertFails(ErrorCode.INVALID_ARGUMENT, () -> store.create(path));
        }
        assertThat(theirs).hasContent("a");
    }

    private Path put(String name, String content) throws IOException {
        Path file = outside.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    private List<FileEntry> list(Path root) {
        return store.list(root.toString(), _ -> true);
    }

    private ReadableFile open(FileEntry entry) {
        return store.open(entry.path(), entry.bytes(), entry.stamp());
    }

    private static void assertFails(ErrorCode code, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        AviaryException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
