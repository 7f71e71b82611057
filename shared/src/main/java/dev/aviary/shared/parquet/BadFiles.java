package dev.aviary.shared.parquet;

import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.parquet.encoding.MalformedException;
import dev.aviary.shared.storage.ReadableFile;
import org.jspecify.annotations.Nullable;

/** Words the error for a file that cannot be read. */
final class BadFiles {
    private BadFiles() {}

    /** Damage may be a sign that the file was rewritten under the reader, in which case this throws that instead. */
    static AviaryException error(ReadableFile file, @Nullable ParquetColumn column, MalformedException problem) {
        file.verifyUnchanged();
        String part = column == null ? "" : "column \"" + column.name() + "\" of ";
        return new AviaryException(
                ErrorCode.BAD_FILE,
                "Cannot read %sParquet file %s: %s".formatted(part, file.path(), problem.getMessage()),
                problem);
    }
}
