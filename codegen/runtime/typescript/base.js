export class WarmrunError extends Error {
  static defaults = { code: "Unknown", status: 500, executed: "unknown" };

  /**
   * @param {string} detail
   * @param {{ code?: string, cause?: unknown, invocationId?: string }} more
   */
  constructor(detail, { cause, ...problem } = {}) {
    super(detail, cause === undefined ? {} : { cause });
    Object.assign(this, new.target.defaults, problem, { detail });
    this.name = problem.code ?? new.target.defaults.code;
  }
}
