package dev.aviary.coordinator.table;

import dev.aviary.shared.catalog.TableColumn;
import dev.aviary.shared.error.AviaryException;
import dev.aviary.shared.error.ErrorCode;
import dev.aviary.shared.type.DataType;
import dev.aviary.shared.type.ValueText;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the folders between a table's root and a file say, as in {@code year=2001/month=6}.
 *
 * @param keys those of the form {@code name=value}, from the root down
 * @param plainFolders whether there are others
 */
record FolderKeys(String path, List<Key> keys, boolean plainFolders) {
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final String DATE = "\\d{4}-\\d\\d?-\\d\\d?";

    /** The forms that suggest a type. As in DuckDB, a number with a leading zero stays text. */
    private static final Map<DataType, Pattern> TYPE_FORMS = Map.of(
            DataType.BIGINT, Pattern.compile("-?(0|[1-9]\\d*)"),
            DataType.DATE, Pattern.compile(DATE),
            DataType.TIMESTAMP, Pattern.compile(DATE + "[ T]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?"));

    /** @param encoded the value as the folder's name has it */
    record Key(String name, String encoded) {
        /** The type that the value suggests; that of NULL for a NULL. */
        DataType suggestedType() {
            if (encoded.equals(HIVE_NULL) || encoded.equalsIgnoreCase("NULL")) {
                return DataType.NULL;
            }
            return TYPE_FORMS.entrySet().stream()
                    .filter(form -> form.getValue().matcher(encoded).matches())
                    .map(Map.Entry::getKey)
                    .filter(type -> ValueText.tryParse(encoded, type, ZoneOffset.UTC) != null)
                    .findAny()
                    .orElse(DataType.VARCHAR);
        }

        boolean isNull(DataType type) {
            return encoded.equals(HIVE_NULL)
                    || (!type.equals(DataType.VARCHAR) && (encoded.isEmpty() || encoded.equalsIgnoreCase("NULL")));
        }
    }

    static FolderKeys of(String root, String path) {
        String[] names = path.substring(root.length()).split("/", -1);
        List<Key> keys = new ArrayList<>();
        boolean plainFolders = false;
        for (int i = 0; i < names.length - 1; i++) {
            int equals = names[i].indexOf('=');
            if (equals > 0) {
                keys.add(new Key(percentDecode(names[i].substring(0, equals)), names[i].substring(equals + 1)));
            } else {
                plainFolders |= !names[i].isEmpty();
            }
        }
        return new FolderKeys(path, keys, plainFolders);
    }

    @Nullable
    Key key(String name) {
        return keys.stream()
                .filter(key -> key.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    /**
     * The file's partition. Only a table without partition columns may have plain folders: elsewhere they are copies
     * or scratch space more often than data, and to read them or to skip them would both be a guess.
     *
     * @throws AviaryException if the folders do not give one
     */
    List<@Nullable String> partitionValues(List<TableColumn> columns) {
        if (keys.size() != columns.size() || (plainFolders && !columns.isEmpty())) {
            throw misplaced(columns);
        }
        List<@Nullable String> values = new ArrayList<>();
        for (TableColumn column : columns) {
            Key key = key(column.name());
            if (key == null) {
                throw misplaced(columns);
            }
            values.add(key.isNull(column.type()) ? null : canonical(percentDecode(key.encoded()), column));
        }
        return values;
    }

    /** Decodes once. A plus stays, and so does a percent sign that starts no escape. */
    static String percentDecode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        int at = 0;
        while (at < encoded.length) {
            if (encoded[at] == '%'
                    && at + 2 < encoded.length
                    && HexFormat.isHexDigit(encoded[at + 1])
                    && HexFormat.isHexDigit(encoded[at + 2])) {
                decoded.write(HexFormat.fromHexDigit(encoded[at + 1]) << 4 | HexFormat.fromHexDigit(encoded[at + 2]));
                at += 3;
            } else {
                decoded.write(encoded[at++]);
            }
        }
        return decoded.toString(StandardCharsets.UTF_8);
    }

    private String canonical(String text, TableColumn column) {
        Object value = ValueText.tryParse(text, column.type(), ZoneOffset.UTC);
        if (value == null) {
            throw new AviaryException(
                    ErrorCode.BAD_FILE,
                    "File %s is in a folder whose %s, %s, is not of type %s"
                            .formatted(path, column.name(), ValueText.quote(text), column.type()));
        }
        return ValueText.format(value, column.type(), ZoneOffset.UTC);
    }

    private AviaryException misplaced(List<TableColumn> columns) {
        String expected = columns.isEmpty()
                ? "is in a partition folder, but the table has no partition columns"
                : columns.stream()
                        .map(column -> column.name() + "=...")
                        .collect(Collectors.joining("/", "is not directly in a partition folder of the form ", ""));
        return new AviaryException(ErrorCode.BAD_FILE, "File " + path + " " + expected);
    }
}
