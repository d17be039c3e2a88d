package facet

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

var logging struct {
	logger  atomic.Pointer[slog.Logger] // Nil for slog's default.
	verbose atomic.Int64                // How far below slog.LevelWarn the level is, so that zero is the default.
}

// SetLogger sends Facet's messages to logger. Nil, the default, means [slog.Default].
func SetLogger(logger *slog.Logger) { logging.logger.Store(logger) }

// SetLogLevel drops Facet's messages below a level, which is [slog.LevelWarn] by default. At
// [slog.LevelInfo] each edit of a tree is reported, with the file and line that made it.
func SetLogLevel(level slog.Level) { logging.verbose.Store(int64(slog.LevelWarn - level)) }

func logs(level slog.Level) bool { return int64(slog.LevelWarn-level) <= logging.verbose.Load() }

// warn reports something that is probably wrong, but that Facet can carry on with.
func warn(message string, attrs ...slog.Attr) { report(slog.LevelWarn, message, attrs...) }

// logEdit reports a change to a tree, with the other node involved and its role.
func logEdit(message string, n *Node, role string, other *Node) {
	if logs(slog.LevelInfo) {
		report(slog.LevelInfo, message, slog.String("node", n.name), slog.String("kind", n.Type().label()), slog.String(role, other.name))
	}
}

func report(level slog.Level, message string, attrs ...slog.Attr) {
	handler := cmp.Or(logging.logger.Load(), slog.Default()).Handler()
	ctx := context.Background()
	if !logs(level) || !handler.Enabled(ctx, level) {
		return
	}
	record := slog.NewRecord(time.Now(), level, "facet: "+message, 0)
	record.AddAttrs(attrs...)
	if level == slog.LevelInfo {
		record.AddAttrs(slog.String("caller", caller()))
	}
	_ = handler.Handle(ctx, record) // A log that fails has nowhere to say so.
}

// caller returns the file and line at which this package was entered.
func caller() string {
	var stack [32]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(1, stack[:])])
	frame, more := frames.Next()
	for pkg := strings.TrimSuffix(frame.Function, "caller"); more && strings.HasPrefix(frame.Function, pkg); {
		frame, more = frames.Next()
	}
	return fmt.Sprintf("%s:%d", frame.File, frame.Line)
}

// misuse reports a bad call.
func misuse(format string, args ...any) {
	panic("facet: " + fmt.Sprintf(format, args...))
}
