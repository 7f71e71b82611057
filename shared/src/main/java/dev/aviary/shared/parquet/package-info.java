/**
 * Flat Parquet files. {@link dev.aviary.shared.parquet.ParquetFooter} says what a file holds, {@link
 * dev.aviary.shared.parquet.ChunkReader} decodes one column of one row group, and {@link
 * dev.aviary.shared.parquet.ParquetWriter} makes files. Touches types, columns and storage.
 */
package dev.aviary.shared.parquet;
