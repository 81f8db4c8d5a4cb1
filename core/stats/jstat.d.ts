declare module 'jstat' {
  const jStat: {
    normal: { inv(p: number, mean: number, sd: number): number; cdf(x: number, mean: number, sd: number): number };
    studentt: { cdf(x: number, df: number): number; inv(p: number, df: number): number };
    beta: { inv(p: number, alpha: number, beta: number): number };
    centralF: { cdf(x: number, df1: number, df2: number): number };
  };
  export default jStat;
}
