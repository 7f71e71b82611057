/**
 * Parquet's byte formats: Thrift structures, codecs and value encodings. Nothing here knows SQL types or files, and
 * nothing trusts its input: a size is checked against the bytes that back it before memory is taken for it.
 */
package dev.aviary.shared.parquet.encoding;
